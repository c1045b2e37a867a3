"""The lightest path through a large lattice, in time linear in its cells.

No NUS number exists at this size, so rule 2's greed and its repeated taxes are dropped: any run of
steps with few enough keeps can be an edit, and a longer one is taxed once.

Each cell gets two routes to the end. One starts with a new arc. The other goes on with an edit that
is under way, and of two such routes that weigh the same, the one with fewer keeps is better. So a
route is one number: its weight, shifted left, with those keeps in the bits below.
"""

from typing import Any, NamedTuple

from ..base.jit import NONE, Array, compiled, unsigned
from ..base.workspace import Lattice
from ..rules.arcs import EDIT, IDLE, stored_arc
from ..rules.lattice import DELETE, DIAGONAL, INSERT, KEEP, head_of, step_multiplicity
from ..rules.weights import NO_ROUTE, STEP, exact_weight


class Units(NamedTuple):
    tax: int
    max_keeps: int


@compiled
def find_large_path(lattice: Lattice, fits: Array) -> None:
    """Point the cells' heads along a lightest path."""
    max_keeps = min(lattice.max_keeps, lattice.last_row, lattice.rows[lattice.last_row].last)
    tax = 2
    while tax <= max_keeps:
        tax *= 2
    _weigh_routes(lattice, fits, Units(tax, max_keeps))
    tail = 0
    while tail != lattice.end:
        cell = lattice.cells[tail]
        cell.head, cell.kind = _first_arc(lattice, fits, tail, Units(tax, max_keeps))
        tail = cell.head


@compiled
def _weigh_routes(lattice: Lattice, fits: Array, units: Units) -> None:
    cells = lattice.cells
    cells[lattice.end].weight, cells[lattice.end].open_weight = 0, NO_ROUTE
    for row in range(lattice.last_row, -1, -1):
        bounds = lattice.rows[row]
        down = lattice.rows[min(row + 1, lattice.last_row)].offset - bounds.offset
        last = min(bounds.offset + bounds.last, lattice.end - 1)
        for tail in range(last, bounds.offset + bounds.first - 1, -1):
            steps, new, going_on = lattice.steps[unsigned(tail)], NO_ROUTE, NO_ROUTE
            for step, head in (
                (DIAGONAL, tail + down + 1),
                (DELETE, tail + down),
                (INSERT, tail + 1),
            ):
                if steps & step:
                    alone, longer, opening = _take_step(cells[unsigned(head)], steps, step, units)
                    new, going_on = min(new, alone, longer), min(going_on, longer, opening)
            cell = cells[unsigned(tail)]
            cell.weight, cell.open_weight = new & -units.tax, going_on
            index = cell.fit
            while index != NONE:
                cell.weight = min(cell.weight, _take_fit(lattice, fits[index], units))
                index = fits[index].next


@compiled
def _take_step(head: Any, steps: int, step: int, units: Units) -> tuple[int, int, int]:
    """The routes on which the step is a whole arc, is inside an edit, and ends an edit."""
    tax, max_keeps = units
    closed, longer = head.weight + STEP * tax, head.open_weight + STEP * tax
    if step == DIAGONAL and steps & KEEP:
        longer = longer + 1 if longer & (tax - 1) < max_keeps else NO_ROUTE
        return closed, longer, closed + tax + 1 if max_keeps else NO_ROUTE
    return closed + tax * step_multiplicity(steps, step), longer, closed + tax


@compiled
def _take_fit(lattice: Lattice, fit: Any, units: Units) -> int:
    weight = exact_weight(lattice, stored_arc(fit), fit.rewarded)
    return weight * units.tax + lattice.cells[fit.head].weight


@compiled
def _first_arc(lattice: Lattice, fits: Array, tail: int, units: Units) -> tuple[int, int]:
    """The head and kind of the arc with which the cell's lightest route starts."""
    cells = lattice.cells
    index = cells[tail].fit
    while index != NONE:
        if _take_fit(lattice, fits[index], units) == cells[tail].weight:
            return fits[index].head, fits[index].kind
        index = fits[index].next

    cell = tail
    while True:
        steps, onward = lattice.steps[cell], NONE
        for step in (INSERT, DELETE, DIAGONAL):
            if steps & step:
                head = head_of(lattice, cell, step)
                alone, longer, opening = _take_step(cells[head], steps, step, units)
                if cell == tail and alone == cells[tail].weight:
                    return head, IDLE if step == DIAGONAL and steps & KEEP else EDIT
                if cell == tail and longer & -units.tax == cells[tail].weight:
                    onward = head
                if cell != tail and opening == cells[cell].open_weight:
                    return head, EDIT
                if cell != tail and longer == cells[cell].open_weight:
                    onward = head
        cell = onward
