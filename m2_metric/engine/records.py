"""What the kernels hand back."""

from typing import NamedTuple

import numpy as np

from .base.jit import Array

# One hypothesis against one annotator.
COUNTS_RECORD = np.dtype(
    [
        ("correct", "i4"),
        ("proposed", "i4"),
        ("gold", "i4"),
        ("wrong_tokens", "i4"),  # the sizes of the edits that earned no credit, added up
        ("shared_tokens", "i4"),  # how many tokens an alignment with the source can keep
        ("vertices", "i4"),
        ("credit_withheld", "i4"),  # whether a system edit fitted a second gold edit in vain
        ("edits", "i4"),  # how many edit records were written
    ]
)
# A proposed edit. One that earns several credits has a record for each.
EDIT_RECORD = np.dtype(
    [
        (name, "i4")
        for name in ("start", "end", "row", "last_row", "column", "last_column", "gold_edit")
    ]
)
# How far a kernel has come with a batch, and whether its caller still waits for it.
PROGRESS = np.dtype([("hypotheses", "i8"), ("edits", "i8"), ("abandoned", "i8")])


class AnnotatorCounts(NamedTuple):
    """Hypothesis i has `records[starts[i] : starts[i + 1]]`, one for each of its annotators."""

    records: Array
    starts: Array
    edits: Array  # in the records' order; empty unless they were asked for
    matches_spans: bool
