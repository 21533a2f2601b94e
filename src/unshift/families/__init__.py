"""One file or folder for each family of ciphers: its ciphers, their keys and their pictures."""
