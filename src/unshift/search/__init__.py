"""Key parts, and the strategies that search them. Nothing here knows a cipher."""
