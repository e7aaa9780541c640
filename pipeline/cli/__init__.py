"""Flags, and all printing. Each command is a thin layer over `open_project`."""
