"""Rule 8: the counts that a path earns."""

from typing import Any

import numpy as np

from ..base.jit import NONE, Array, compiled
from ..base.workspace import Lattice
from .arcs import IDLE, span_of
from .lattice import column_of
from .sentence import Letters, is_cosmetic

# One hypothesis against one annotator.
COUNTS_RECORD = np.dtype(
    [
        ("correct", "i4"),
        ("proposed", "i4"),
        ("gold", "i4"),
        ("credit_withheld", "i4"),  # crediting each edit once changed `correct`
        ("wrong_tokens", "i4"),
        ("edits", "i4"),  # how many records it wrote
        ("shared_tokens", "i4"),  # the longest subsequence common to source and hypothesis
    ]
)
# A proposed edit. One that earns several credits has a record for each.
EDIT_RECORD = np.dtype(
    [
        (name, "i4")
        for name in ("start", "end", "row", "last_row", "column", "last_column", "gold_edit")
    ]
)


@compiled
def credit_path(
    lattice: Lattice, fits: Array, letters: Letters, once: bool, outcome: Any, proposals: Array
) -> None:
    """Fill in the outcome for the path that the cells' heads trace."""
    outcome.correct, outcome.proposed, outcome.edits = _count(
        lattice, fits, letters, once, proposals
    )
    outcome.wrong_tokens = outcome.proposed - outcome.correct
    if once and len(fits) > 1:
        uncapped, _, _ = _count(lattice, fits, letters, False, proposals[:0])
        outcome.credit_withheld = uncapped != outcome.correct


@compiled
def _count(
    lattice: Lattice, fits: Array, letters: Letters, once: bool, proposals: Array
) -> tuple[int, int, int]:
    cells = lattice.cells
    correct = proposed = written = 0
    credited = NONE
    tail = lattice.start
    while tail != lattice.end:
        head = cells[tail].head
        if cells[tail].kind != IDLE and not is_cosmetic(lattice, letters, tail, head):
            proposed += 1
            edit = _next_fitting_edit(lattice, fits, tail, head, credited)
            if edit == NONE:
                written = _write(lattice, tail, NONE, proposals, written)
            while edit != NONE:
                correct, credited = correct + 1, edit
                written = _write(lattice, tail, edit, proposals, written)
                edit = NONE if once else _next_fitting_edit(lattice, fits, tail, head, credited)
        tail = head
    return correct, proposed, written


@compiled
def _next_fitting_edit(lattice: Lattice, fits: Array, tail: int, head: int, after: int) -> int:
    edit = NONE
    index = lattice.cells[tail].fit
    while index != NONE:
        fit = fits[index]
        if fit.head == head and fit.edit > after and (edit == NONE or fit.edit < edit):
            edit = fit.edit
        index = fit.next
    return edit


@compiled
def _write(lattice: Lattice, tail: int, gold_edit: int, proposals: Array, written: int) -> int:
    if len(proposals) == 0:  # Only counts are wanted.
        return 0
    cell, proposal = lattice.cells[tail], proposals[written]
    proposal.start, proposal.end = span_of(lattice, tail, cell.head, cell.kind)
    proposal.row, proposal.last_row = cell.row, lattice.cells[cell.head].row
    proposal.column, proposal.last_column = column_of(lattice, tail), column_of(lattice, cell.head)
    proposal.gold_edit = gold_edit
    return written + 1
