"""A reward for one prediction that, unlike its F-score, is never raised by destroying the text."""

import numpy as np

from ..engine.base.jit import Array
from ..engine.records import AnnotatorCounts


def rewards(counts: AnnotatorCounts, unearnable: Array | int) -> Array:
    """(right edits - tokens in wrong edits) / gold edits, against the annotator it is best for."""
    records = counts.records
    wanted = records["gold"] - unearnable
    right = np.minimum(records["correct"], wanted)
    # Leaving a correct sentence alone counts as its one edit.
    gain = np.where(wanted > 0, right, records["proposed"] == 0) - records["wrong_tokens"]
    share = gain / np.maximum(wanted, 1)
    # Clipping at -1 would tie all bad outputs, and leave a trainer nothing to choose between them.
    bounded = share / (1 + np.maximum(-share, 0))
    return np.maximum.reduceat(bounded, counts.starts[:-1])
