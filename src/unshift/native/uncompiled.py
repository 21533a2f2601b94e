"""Stands in for the `cython` module when the loops run as plain Python. `setup.py` puts the real one in its place."""

from contextlib import nullcontext

nogil = nullcontext()
