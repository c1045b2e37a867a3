"""Raise the bounds of many cells at once, where many tied edits fail for the same reason.

`settle` would take one sweep for each. This grows the arcs of LANES tails side by side, in a form
of rule 2 that compiles to vector instructions. It yields only lower bounds, and decides no path.
"""

import numpy as np

from .fits import NO_ROUTE, STEP, lightest_shortcut
from .jit import NONE, Array, compiled
from .lattice import DELETE, DIAGONAL, INSERT, KEEP, column_of, vertex_at
from .workspace import LANES, Lattice, Workspace

_NO_ARC = 1 << 30


@compiled
def raise_floors(lattice: Lattice, space: Workspace, around: int, head: int, count: int) -> None:
    """Treat up to `count` cells on either side of `around`, which failed to reach this head."""
    _raise_nearest(lattice, space, around, head, count, True)
    _raise_nearest(lattice, space, around, head, count // 8, False)


@compiled
def _raise_nearest(
    lattice: Lattice, space: Workspace, around: int, head: int, count: int, likely_only: bool
) -> None:
    last, found = around, 0
    while last < head - 1 and found < count:
        last += 1
        found += _is_suspect(lattice, last, around, head, likely_only)
    lanes, left = 0, found + count
    for tail in range(last, -1, -1):
        if left == 0:
            break
        if _is_suspect(lattice, tail, around, head, likely_only):
            space.lane_tails[lanes] = tail
            lanes, left = lanes + 1, left - 1
        if lanes == LANES or (lanes and (left == 0 or tail == 0)):
            _raise_together(lattice, space, space.lane_tails[:lanes])
            lanes = 0


@compiled
def _is_suspect(lattice: Lattice, tail: int, around: int, head: int, likely_only: bool) -> bool:
    row, column = lattice.cells[tail].row, column_of(lattice, tail)
    same_head = lattice.cells[tail].head == head
    if not likely_only or not lattice.steps[tail]:
        return same_head
    # Tied edits mostly start in the row where a gold edit ends, or just after a keep.
    if row == lattice.cells[around].row:
        return True
    after_keep = row > 0 and _steps_at(lattice, row - 1, column - 1) & KEEP != 0
    return after_keep and (same_head or column == column_of(lattice, around))


@compiled
def _raise_together(lattice: Lattice, space: Workspace, tails: Array) -> None:
    """`tails` is in falling order."""
    floors, first_column = space.lane_floors, 1 << 30
    for lane in range(len(tails)):
        floors[lane] = lightest_shortcut(lattice, space.fits, tails[lane])
        first_column = min(first_column, column_of(lattice, tails[lane]))
    # An arc is one number: its keeps in the lowest `shift` bits, and its length above them.
    max_keeps = min(lattice.max_keeps, lattice.last_row, lattice.rows[lattice.last_row].last)
    shift = 1
    while 1 << shift <= max_keeps + 1:
        shift += 1

    waiting, first_row = len(tails) - 1, lattice.cells[tails[-1]].row
    for row in range(first_row, lattice.last_row + 1):
        bounds = lattice.rows[row]
        here, above = space.lane_arcs[row & 1], space.lane_arcs[~row & 1]
        alive = waiting >= 0
        for column in range(max(first_column, bounds.first), bounds.last + 1):
            cell = bounds.offset + column
            has_left, has_above = column > first_column, row > first_row
            diagonal = _steps_at(lattice, row - 1, column - 1) if has_left and has_above else 0
            down = _steps_at(lattice, row - 1, column) if has_above else 0
            right = _steps_at(lattice, row, column - 1) if has_left else 0
            alive |= _accept_offers(
                here[column], above[column - 1], above[column], here[column - 1],
                diagonal & (DIAGONAL | KEEP) | down & DELETE | right & INSERT,
                shift, max_keeps, lattice.cells[cell].weight, floors,
            )  # fmt: skip
            if waiting >= 0 and tails[waiting] == cell:
                here[column, waiting] = 0
                waiting -= 1
        if not alive:
            break

    for lane in range(len(tails)):
        raised = lattice.cells[tails[lane]]
        if floors[lane] > raised.weight:
            raised.weight, raised.head = floors[lane], NONE


@compiled
def _steps_at(lattice: Lattice, row: int, column: int) -> int:
    cell = vertex_at(lattice, row, column)
    return 0 if cell == NONE else lattice.steps[cell]


@compiled
def _accept_offers(
    arcs: Array,
    diagonal: Array,
    above: Array,
    left: Array,
    steps: int,
    shift: int,
    max_keeps: int,
    onward: int,
    floors: Array,
) -> bool:
    """Rule 2 at one head, for every lane. Return whether any lane has an arc to it."""
    narrow = np.int32  # twice as many lanes to an instruction
    unit, mask, keep = narrow(1 << shift), narrow((1 << shift) - 1), narrow(steps & KEEP != 0)
    most = narrow(max_keeps if steps & DIAGONAL else -1)
    down, right = narrow(unit if steps & DELETE else 0), narrow(unit if steps & INSERT else 0)
    shortest = narrow(_NO_ARC)
    for lane in range(LANES):
        held = narrow(diagonal[lane] + unit + keep)
        held = min(held, narrow(_NO_ARC)) if narrow(held & mask) <= most else narrow(_NO_ARC)
        taxes = narrow(held < _NO_ARC)
        offer = narrow(above[lane] + down)
        accepted = (down > 0) & (narrow(offer | mask) < held)
        held, taxes = offer if accepted else held, narrow(taxes + accepted)
        offer = narrow(left[lane] + right)
        accepted = (right > 0) & (narrow(offer | mask) < held)
        held, taxes = offer if accepted else held, narrow(taxes + accepted)
        arcs[lane], shortest = held, min(shortest, held)
        weight = onward + narrow(STEP * narrow(held >> shift) + taxes) if taxes else NO_ROUTE
        floors[lane] = min(floors[lane], weight)
    return bool(shortest < _NO_ARC)
