"""Ciphers over bytes and code points, whose keys change a text's script and layout too."""
