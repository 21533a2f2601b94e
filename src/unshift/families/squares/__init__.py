"""The ciphers that find letters in a square: by its rows and columns, or by the numbers of its cells."""
