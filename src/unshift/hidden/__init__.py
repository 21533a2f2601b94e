"""Messages that are hidden in an innocent text, which is called the cover."""
