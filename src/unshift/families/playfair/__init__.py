"""Playfair."""
