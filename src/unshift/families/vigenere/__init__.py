"""Vigenère, Beaufort and autokey."""
