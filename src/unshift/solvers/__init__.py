"""Each solver looks at a layer of a message, and proposes keys for it or layers under it."""
