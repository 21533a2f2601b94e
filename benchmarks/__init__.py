"""Measures accuracy, confidence and speed. `benchmarks/run` is the way in."""
