"""Builds the model files from pinned packages."""
