"""What a command or a notebook can ask for. Everything here returns values."""
