"""From text to a score: the gold, the scoring functions and their results."""
