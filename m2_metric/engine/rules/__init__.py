"""The rules of MaxMatch: the lattice, its arcs, their weights, and the counts of a path."""
