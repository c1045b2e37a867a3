"""A lower bound on the weight from each vertex to the end, in one linear pass.

The pass lets any run of steps with few enough keeps be an edit, and takes the fitting arcs as
shortcuts. It ignores rule 2's greed and the repeated taxes on longer arcs, so it never overshoots.
"""

from typing import NamedTuple

from ..base.jit import NONE, Array, compiled
from ..base.workspace import Lattice
from ..rules.arcs import stored_arc
from ..rules.fits import NO_ROUTE, STEP, weight_through
from ..rules.lattice import DELETE, DIAGONAL, INSERT, KEEP, step_multiplicity
from ..rules.sentence import Letters
from .ties import AMBIGUOUS, EXTRA_TAX, INSERTED, may_open_cosmetic_edit, tally_through


class Route(NamedTuple):
    """A way from a vertex to the end, whose first arc ends at `head`."""

    weight: int
    head: int
    tally: int
    keeps: int  # in that first arc, while it is open to growing backwards


class Routes(NamedTuple):
    """The best from one vertex: of all routes, and of those whose first edit may start earlier."""

    closed: Route
    open: Route


@compiled
def bound_weights(
    lattice: Lattice, fits: Array, letters: Letters, below: Array, keep_floors: bool
) -> None:
    """Give each cell its bound, its tally and the head of an arc that may attain the bound.

    With `keep_floors`, a cell keeps a higher weight that it has been proved to have.
    """
    cells, max_keeps = lattice.cells, lattice.max_keeps
    watches_case = lattice.replayable and len(letters.source.starts) > 0
    nothing = Route(NO_ROUTE, NONE, 0, 0)
    for row in range(lattice.last_row, lattice.start - 1, -1):
        bounds = lattice.rows[row]
        offset_below = lattice.rows[min(row + 1, lattice.last_row)].offset
        right, diagonal = nothing, _load(below, bounds.last + 1)  # the neighbours' open routes
        for column in range(bounds.last, bounds.first - 1, -1):
            tail, under, down = bounds.offset + column, offset_below + column, _load(below, column)
            steps = 0 if tail == lattice.end else lattice.steps[tail]
            best = Routes(Route(0, NONE, 0, 0) if tail == lattice.end else nothing, nothing)
            if steps & DIAGONAL:
                best = _try_step(best, cells, under + 1, steps, DIAGONAL, diagonal, max_keeps)
            if steps & DELETE:
                best = _try_step(best, cells, under, steps, DELETE, down, max_keeps)
            if steps & INSERT:
                best = _try_step(best, cells, tail + 1, steps, INSERT, right, max_keeps)
            cell, closed = cells[tail], best.closed
            if cell.fit != NONE:
                closed = _try_shortcuts(closed, lattice, fits, cell.fit)

            if not keep_floors or closed.weight >= cell.weight:
                cell.weight, cell.head, cell.tally, _ = closed
            if watches_case and steps and may_open_cosmetic_edit(lattice, letters, row, column):
                cell.tally = AMBIGUOUS
            stored = below[column]
            stored.weight, stored.head, stored.tally, stored.keeps = best.open
            right, diagonal = best.open, down


@compiled
def _load(columns: Array, column: int) -> Route:
    stored = columns[column]
    return Route(stored.weight, stored.head, stored.tally, stored.keeps)


@compiled
def _try_step(
    best: Routes, cells: Array, head: int, steps: int, step: int, onward: Route, max_keeps: int
) -> Routes:
    """Weigh a step as an arc of its own, as the end of an edit, and as part of the `onward` one."""
    keep = 1 if step == DIAGONAL and steps & KEEP else 0
    mask = ~0 if step == INSERT else ~INSERTED
    weight, tally = cells[head].weight + STEP, cells[head].tally & mask
    taxes = 0 if keep else step_multiplicity(steps, step)
    closed = _lighter(best.closed, Route(weight + taxes, head, tally + EXTRA_TAX * (taxes == 2), 0))
    if keep > max_keeps:
        return Routes(closed, best.open)

    longer = Route(onward.weight + STEP, onward.head, onward.tally & mask, onward.keeps + keep)
    if longer.keeps > max_keeps:
        # One open edit stands in for all heavier ones, so it goes on, at the price of a second.
        longer = Route(longer.weight + 1, longer.head, longer.tally, keep)
    opening = _better_opening(Route(weight + 1, head, tally, keep), longer)
    return Routes(_lighter(closed, longer), _better_opening(best.open, opening))


@compiled
def _try_shortcuts(closed: Route, lattice: Lattice, fits: Array, index: int) -> Route:
    while index != NONE:
        fit = fits[index]
        head = stored_arc(fit).head  # widened, like the other fields of a Route
        route = Route(weight_through(lattice, fit), head, tally_through(lattice, fit), 0)
        closed = _lighter(route, closed)
        index = fit.next
    return closed


@compiled
def _lighter(held: Route, offered: Route) -> Route:
    if held.weight == offered.weight and held.tally != offered.tally:
        return Route(held.weight, held.head, AMBIGUOUS, 0)
    return offered if offered.weight < held.weight else held


@compiled
def _better_opening(held: Route, offered: Route) -> Route:
    wins = (offered.weight, offered.keeps) < (held.weight, held.keeps)
    best, other = (offered, held) if wins else (held, offered)
    # An edit that is one tax behind may still draw level, if it has keeps to spare.
    if best.tally != other.tally and other.weight - best.weight <= (other.keeps < best.keeps):
        return Route(best.weight, best.head, AMBIGUOUS, best.keeps)
    return best
