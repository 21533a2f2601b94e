"""Stands in for the `cython` module when the loops run as plain Python."""

from contextlib import nullcontext

nogil = nullcontext()
