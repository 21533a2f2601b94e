"""Bytes in and out: encodings, chunks, and the safe replacement of files."""
