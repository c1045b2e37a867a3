"""Rule 2, one tail at a time, and the span of an arc (rules 4 and 9)."""

from typing import Any, NamedTuple

from ..base.jit import NONE, Array, compiled
from ..base.workspace import Lattice
from .lattice import DELETE, DIAGONAL, INSERT, KEEP, column_of, head_of, step_multiplicity

# The kinds of arc. Rule 9 gives an edit another span if its first step is an insertion.
IDLE, EDIT, EDIT_INSERTING_FIRST = range(3)

ANY_COLUMN = 1 << 30  # as the corner for `grow_arcs`: past the end of every hypothesis


class Arc(NamedTuple):
    tail: int
    head: int
    length: int
    multiplicity: int
    kind: int


@compiled
def grow_arcs(lattice: Lattice, tail: int, last_row: int, last_column: int) -> int:
    """Find the arcs from `tail` that end within the given corner.

    They stay in `lattice.reach` until the next call. Their heads, whose number is returned, are
    listed in order in `lattice.heads`.
    """
    rows, reach, heads = lattice.rows, lattice.reach, lattice.heads
    count = 0
    while heads[count]:
        reach[heads[count]].length = 0
        count += 1

    count = 0
    first = last = column_of(lattice, tail)
    for row in range(lattice.cells[tail].row, last_row + 1):
        offset = rows[row].offset
        below = rows[row + 1].offset if row < last_row else 0
        column = max(first, rows[row].first)
        stop = min(last + 1, rows[row].last)
        first = NONE
        while column <= stop:
            via = offset + column
            if via == tail or reach[via].length:
                first, last = column if first == NONE else first, column
                heads[count] = via
                count += via != tail
                steps = lattice.steps[via]
                if steps & INSERT and column < last_column:
                    _offer(reach, via, via + 1, INSERT, 0, lattice.max_keeps)
                    stop = max(stop, column + 1)
                if steps & DELETE and row < last_row:
                    _offer(reach, via, below + column, DELETE, 0, lattice.max_keeps)
                if steps & DIAGONAL and row < last_row and column < last_column:
                    keep = 1 if steps & KEEP else 0
                    _offer(reach, via, below + column + 1, DIAGONAL, keep, lattice.max_keeps)
            column += 1
        if first == NONE:
            break
    heads[count] = 0
    return count


@compiled
def _offer(reach: Array, via: int, head: int, step: int, keep: int, max_keeps: int) -> None:
    shorter, held = reach[via], reach[head]
    if shorter.length == 0:  # from the tail itself: a step is an arc whatever its keeps
        held.length, held.keeps, held.accepted, held.inserts_first = 1, keep, 0, step == INSERT
    elif shorter.keeps + keep <= max_keeps and not 0 < held.length <= shorter.length + 1:
        held.accepted = held.accepted | step if held.length else step
        held.length = shorter.length + 1
        held.keeps = shorter.keeps + keep
        held.inserts_first = shorter.inserts_first


@compiled
def grown_arc(lattice: Lattice, tail: int, head: int) -> Arc:
    """The arc to `head` that `grow_arcs` last found. Its length is 0 if there is none."""
    held = lattice.reach[head]
    if held.length == 1:
        sideways = column_of(lattice, head) > column_of(lattice, tail)
        step = INSERT if held.inserts_first else DIAGONAL if sideways else DELETE
        multiplicity = step_multiplicity(lattice.steps[tail], step)
    else:
        multiplicity = (held.accepted & 1) + (held.accepted >> 2 & 1) + (held.accepted >> 4 & 1)
    kind = EDIT_INSERTING_FIRST if held.inserts_first else EDIT
    return _arc(tail, head, held.length, multiplicity, IDLE if held.keeps == held.length else kind)


@compiled
def _arc(tail: int, head: int, length: int, multiplicity: int, kind: int) -> Arc:
    return Arc(tail, head, length, multiplicity, kind)  # The call gives all fields one width.


@compiled
def stored_arc(record: Any) -> Arc:
    return _arc(record.tail, record.head, record.length, record.multiplicity, record.kind)


@compiled
def find_arc(lattice: Lattice, tail: int, head: int) -> Arc:
    grow_arcs(lattice, tail, lattice.cells[head].row, column_of(lattice, head))
    return grown_arc(lattice, tail, head)


@compiled
def straight_arc(lattice: Lattice, tail: int, head: int) -> Arc:
    """The run that takes diagonals while it can, if that is an edit. Otherwise its length is 0."""
    cell, length, keeps = tail, 0, 0
    while cell != head and keeps <= lattice.max_keeps:
        steps = lattice.steps[cell] & (DIAGONAL | DELETE | INSERT)
        if lattice.cells[cell].row == lattice.cells[head].row:
            steps &= INSERT
        if column_of(lattice, cell) == column_of(lattice, head):
            steps &= DELETE
        if cell == tail:  # Rule 9 could give it another span.
            steps &= ~INSERT
        if not steps:
            break
        step = DIAGONAL if steps & DIAGONAL else DELETE if steps & DELETE else INSERT
        keeps += step == DIAGONAL and lattice.steps[cell] & KEEP != 0
        cell, length = head_of(lattice, cell, step), length + 1
    is_edit = cell == head and keeps <= lattice.max_keeps and keeps < length
    return _arc(tail, head, length * is_edit, 1, EDIT)


@compiled
def span_of(lattice: Lattice, tail: int, head: int, kind: int) -> tuple[int, int]:
    start, end = lattice.cells[tail].row, lattice.cells[head].row
    if lattice.shifted_spans and start == 0:  # In row 0 a cell's index is its column.
        return tail if kind == EDIT_INSERTING_FIRST else 0, end if end else head - 1
    return start, end
