"""From token ids to counts, with NumPy and Numba only. Rule numbers refer to docs/algorithm.md."""
