"""The codes, which have no secret, and how each is found."""
