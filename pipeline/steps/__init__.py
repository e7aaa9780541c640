"""The steps that commands are made of. Only here do the stages and the store meet."""
