"""Hill's cipher."""
