"""The commands that `cli.py` mounts. They parse, call the library, and print."""
