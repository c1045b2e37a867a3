"""Gold -> token ids -> lattice -> best path -> counts -> corpus score.

This folder is flat and imports only its own modules, NumPy and Numba, so that a Hub Space can be a
plain copy of it. Rule numbers refer to docs/algorithm.md.
"""
