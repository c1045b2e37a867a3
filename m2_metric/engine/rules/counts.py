"""Rule 8: the counts that a path earns."""

from typing import Any

from ..base.jit import NONE, Array, compiled
from ..base.workspace import Lattice
from .arcs import IDLE, span_of
from .fits import fit_between
from .lattice import Window, column_of
from .sentence import Annotation, Letters, changed_tokens, fitting_edit, is_cosmetic


@compiled
def count_path(
    lattice: Lattice,
    window: Window,
    annotation: Annotation,
    fits: Array,
    letters: Letters,
    credit_once: bool,
    counts: Any,
    records: Array,
) -> None:
    """Count the path that the cells' heads trace. With any `records`, write its edits there."""
    cells, last_edit = lattice.cells, len(annotation.edits) - 1
    counts.correct = counts.proposed = counts.wrong_tokens = counts.edits = 0
    credited, tail = NONE, window.start
    while tail != window.end:
        head = cells[tail].head
        if cells[tail].kind != IDLE and not is_cosmetic(lattice, letters, tail, head):
            counts.proposed += 1
            fit, credits = fit_between(cells, fits, tail, head), 0
            while fit != NONE:
                edit = fitting_edit(lattice, annotation, fits[fit], credited + 1, last_edit, 1)
                if edit == NONE:
                    break
                if credit_once and credits:
                    counts.credit_withheld = True
                    break
                credited, credits = edit, credits + 1
                counts.edits += _write(lattice, tail, edit, records[counts.edits :])
            counts.correct += credits
            if credits == 0:
                counts.wrong_tokens += changed_tokens(lattice, annotation, tail, head)
                counts.edits += _write(lattice, tail, NONE, records[counts.edits :])
        tail = head


@compiled
def _write(lattice: Lattice, tail: int, gold_edit: int, records: Array) -> int:
    """Return the number of records written."""
    if len(records) == 0:
        return 0
    cell, record = lattice.cells[tail], records[0]
    record.start, record.end = span_of(lattice, tail, cell.head, cell.kind)
    record.row, record.last_row = cell.row, lattice.cells[cell.head].row
    record.column, record.last_column = column_of(lattice, tail), column_of(lattice, cell.head)
    record.gold_edit = gold_edit
    return 1
