"""Caesar and its relatives."""
