"""XOR with a repeating key."""
