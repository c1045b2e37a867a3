"""Raise the bounds of many cells at once.

This grows the arcs of LANES tails side by side, in a form of rule 2 that compiles to vector
instructions. It yields only lower bounds, and decides no path.
"""

import numpy as np

from ..base.jit import NONE, Array, compiled
from ..base.workspace import LANES, Lattice, Workspace
from ..rules.fits import NO_ROUTE, STEP, lightest_shortcut
from ..rules.lattice import (
    DELETE,
    DIAGONAL,
    INSERT,
    KEEP,
    column_of,
    head_of,
    step_multiplicity,
    steps_at,
)

_NO_ARC = 1 << 30
_narrow = np.int32  # twice as many lanes to an instruction


@compiled
def raise_floors(lattice: Lattice, space: Workspace, tails: Array) -> int:
    """`tails` is in falling order. Return the number of cells visited."""
    work = _weigh_long_arcs(lattice, space, tails)
    cells = lattice.cells
    for lane in range(len(tails)):
        tail = tails[lane]
        floor = min(
            space.lane_floors[lane],
            lightest_shortcut(lattice, space.fits, tail),
            _lightest_step(lattice, tail),
        )
        for later in range(lane):
            if space.lane_weights[later, lane] < _NO_ARC:
                floor = min(floor, space.lane_weights[later, lane] + cells[tails[later]].weight)
        if floor > cells[tail].weight:
            cells[tail].weight, cells[tail].head = floor, NONE
    return work


@compiled
def _lightest_step(lattice: Lattice, tail: int) -> int:
    steps, lightest = lattice.steps[tail], NO_ROUTE
    for step in (INSERT, DELETE, DIAGONAL):
        if steps & step:
            onward = lattice.cells[head_of(lattice, tail, step)].weight
            lightest = min(lightest, STEP + step_multiplicity(steps, step) + onward)
    return lightest


@compiled
def _weigh_long_arcs(lattice: Lattice, space: Workspace, tails: Array) -> int:
    """Put each tail's lightest route that begins with a longer arc in `lane_floors`.

    Arcs to the other tails, whose bounds are about to change, go in `lane_weights` instead.
    """
    floors, first_column = space.lane_floors, 1 << 30
    for lane in range(LANES):
        floors[lane] = NO_ROUTE
    for lane in range(len(tails)):
        first_column = min(first_column, column_of(lattice, tails[lane]))
    # An arc is one number: its keeps in the lowest `shift` bits, and its length above them.
    max_keeps = min(lattice.max_keeps, lattice.last_row, lattice.rows[lattice.last_row].last)
    shift = 1
    while 1 << shift <= max_keeps + 1:
        shift += 1

    waiting, first_row, work = len(tails) - 1, lattice.cells[tails[-1]].row, 0
    for row in range(first_row, lattice.last_row + 1):
        bounds = lattice.rows[row]
        here, above = space.lane_arcs[row & 1], space.lane_arcs[~row & 1]
        promising = waiting >= 0
        for column in range(max(first_column, bounds.first), bounds.last + 1):
            cell, weights = bounds.offset + column, space.lane_weights[waiting]
            has_left, has_above = column > first_column, row > first_row
            diagonal = steps_at(lattice, row - 1, column - 1) if has_left and has_above else 0
            down = steps_at(lattice, row - 1, column) if has_above else 0
            right = steps_at(lattice, row, column - 1) if has_left else 0
            steps = diagonal & (DIAGONAL | KEEP) | down & DELETE | right & INSERT
            _accept_offers(
                here[column], above[column - 1], above[column], here[column - 1],
                steps, shift, max_keeps, weights,
            )  # fmt: skip
            if waiting >= 0 and tails[waiting] == cell:
                here[column, waiting] = 0
                waiting -= 1
            else:
                _lower_floors(floors, weights, lattice.cells[cell].weight)
                first_bound = space.prospects[cell].first_bound
                promising = promising or _is_promising(here[column], shift, first_bound, floors)
            work += 1
        if not promising:
            break
    return work


@compiled
def _accept_offers(
    arcs: Array,
    diagonal: Array,
    above: Array,
    left: Array,
    steps: int,
    shift: int,
    max_keeps: int,
    weights: Array,
) -> None:
    """Rule 2 at one head, for every lane. Arcs longer than a step also get their weights."""
    no_arc = _narrow(_NO_ARC)
    unit, mask, keep = _narrow(1 << shift), _narrow((1 << shift) - 1), _narrow(steps & KEEP != 0)
    most = _narrow(max_keeps if steps & DIAGONAL else -1)
    down, right = _narrow(unit if steps & DELETE else 0), _narrow(unit if steps & INSERT else 0)
    for lane in range(LANES):
        held = _narrow(diagonal[lane] + unit + keep)
        held = min(held, no_arc) if _narrow(held & mask) <= most else no_arc
        taxes = _narrow(held < no_arc)
        offer = _narrow(above[lane] + down)
        accepted = (down > 0) & (_narrow(offer | mask) < held)
        held, taxes = offer if accepted else held, _narrow(taxes + accepted)
        offer = _narrow(left[lane] + right)
        accepted = (right > 0) & (_narrow(offer | mask) < held)
        held, taxes = offer if accepted else held, _narrow(taxes + accepted)
        length = _narrow(held >> shift)
        arcs[lane] = held
        weights[lane] = _narrow(STEP * length + taxes) if (taxes > 0) & (length > 1) else no_arc


@compiled
def _lower_floors(floors: Array, weights: Array, onward: int) -> None:
    for lane in range(LANES):
        route = onward + weights[lane] if weights[lane] < _NO_ARC else NO_ROUTE
        floors[lane] = min(floors[lane], route)


@compiled
def _is_promising(arcs: Array, shift: int, first_bound: int, floors: Array) -> bool:
    """Whether an arc that grows on from here could beat its tail's floor."""
    promising = False
    for lane in range(LANES):
        at_least = first_bound + _narrow(STEP * _narrow(arcs[lane] >> shift))
        promising |= (arcs[lane] < _NO_ARC) & (at_least <= floors[lane])
    return promising
