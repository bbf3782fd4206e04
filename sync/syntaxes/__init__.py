"""How a program reads a message: one module a syntax. `catalogues/choosing.py` lists them."""
