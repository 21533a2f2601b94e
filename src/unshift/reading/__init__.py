"""Which parts of a message are ciphertext."""
