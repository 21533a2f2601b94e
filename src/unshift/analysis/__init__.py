"""Letter statistics, as data."""
