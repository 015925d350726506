"""A module for each command. Its function's signature and docstring also make its flags and its help.

Each function imports what it needs when it is called, so that `import banquete` and `--help` are quick.
"""
