"""Cryptograms that are written in anything."""
