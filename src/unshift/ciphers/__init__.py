"""Keys, checked when made, and their two directions. `unshift.catalog` lists them all."""
