"""A lower bound on the weight from each vertex to the end, in one linear pass.

The pass lets any run of steps with few enough keeps be an edit, and takes the fitting arcs as
shortcuts. It ignores rule 2's greed and the repeated taxes on longer arcs, so it never overshoots.
"""

from typing import Any, NamedTuple

from ..base.jit import NONE, Array, compiled
from ..base.workspace import Lattice
from ..rules.arcs import EDIT, IDLE, stored_arc
from ..rules.lattice import DELETE, DIAGONAL, INSERT, KEEP, Window, step_multiplicity
from ..rules.sentence import Letters
from ..rules.weights import NO_ROUTE, STEP, exact_weight
from .ties import AMBIGUOUS, EXTRA_TAX, INSERTED, may_open_cosmetic_edit, signature_through


class Route(NamedTuple):
    """A way from a vertex to the end, whose first arc ends at `head`."""

    weight: int
    head: int
    count_signature: int
    keeps: int  # in that first arc, while it is open to growing backwards


class Routes(NamedTuple):
    """The best from one vertex: of all routes, and of those whose first edit may start earlier."""

    closed: Route
    open: Route


@compiled
def find_lower_bounds(
    lattice: Lattice, window: Window, fits: Array, letters: Letters, below: Array
) -> None:
    """Give each cell its bound, its signature and a first arc that may attain the bound."""
    cells, max_keeps = lattice.cells, lattice.max_keeps
    watches_case = len(letters.source.starts) > 0
    nothing = Route(NO_ROUTE, NONE, 0, 0)
    for row in range(cells[window.end].row, cells[window.start].row - 1, -1):
        bounds = lattice.rows[row]
        offset_below = lattice.rows[min(row + 1, lattice.last_row)].offset
        right, diagonal = nothing, _load(below, bounds.last + 1)  # the neighbours' open routes
        for column in range(bounds.last, bounds.first - 1, -1):
            tail, under, down = bounds.offset + column, offset_below + column, _load(below, column)
            steps = 0 if tail == window.end else lattice.steps[tail]
            best = Routes(Route(0, NONE, 0, 0) if tail == window.end else nothing, nothing)
            if steps & DIAGONAL:
                best = _try_step(best, cells, under + 1, steps, DIAGONAL, diagonal, max_keeps)
            if steps & DELETE:
                best = _try_step(best, cells, under, steps, DELETE, down, max_keeps)
            if steps & INSERT:
                best = _try_step(best, cells, tail + 1, steps, INSERT, right, max_keeps)

            cell = cells[tail]
            cell.weight, cell.head, cell.count_signature, _ = best.closed
            cell.kind = IDLE if steps & KEEP and cell.head == under + 1 else EDIT
            if cell.fit != NONE:
                _try_fits(lattice, fits, cell)
            if watches_case and steps and may_open_cosmetic_edit(lattice, window, letters, tail):
                cell.count_signature = AMBIGUOUS
            stored = below[column]
            stored.weight, stored.head, stored.count_signature, stored.keeps = best.open
            right, diagonal = best.open, down


@compiled
def _load(columns: Array, column: int) -> Route:
    stored = columns[column]
    return Route(stored.weight, stored.head, stored.count_signature, stored.keeps)


@compiled
def _try_step(
    best: Routes, cells: Array, head: int, steps: int, step: int, onward: Route, max_keeps: int
) -> Routes:
    """Weigh a step as an arc of its own, as the end of an edit, and as part of the `onward` one."""
    keep = 1 if step == DIAGONAL and steps & KEEP else 0
    mask = ~0 if step == INSERT else ~INSERTED
    weight, signature = cells[head].weight + STEP, cells[head].count_signature & mask
    taxes = 0 if keep else step_multiplicity(steps, step)
    closed = _lighter(
        best.closed, Route(weight + taxes, head, signature + EXTRA_TAX * (taxes == 2), 0)
    )
    if keep > max_keeps:
        return Routes(closed, best.open)

    longer = Route(
        onward.weight + STEP, onward.head, onward.count_signature & mask, onward.keeps + keep
    )
    if longer.keeps > max_keeps:
        # With a limit of one keep, the edit `x a y` cannot grow to `b x a y`. It goes on at the
        # price of a second edit, since its signature stands in for the heavier ones that could.
        longer = Route(longer.weight + 1, longer.head, longer.count_signature, keep)
    opening = _better_opening(Route(weight + 1, head, signature, keep), longer)
    return Routes(_lighter(closed, longer), _better_opening(best.open, opening))


@compiled
def _try_fits(lattice: Lattice, fits: Array, cell: Any) -> None:
    index = cell.fit
    while index != NONE:
        fit = fits[index]
        weight = (
            exact_weight(lattice, stored_arc(fit), fit.rewarded) + lattice.cells[fit.head].weight
        )
        if weight <= cell.weight:
            signature = signature_through(lattice, fit)
            ties = weight == cell.weight and signature != cell.count_signature
            cell.weight, cell.head, cell.kind = weight, fit.head, fit.kind
            cell.count_signature = AMBIGUOUS if ties else signature
        index = fit.next


@compiled
def _lighter(held: Route, offered: Route) -> Route:
    if held.weight == offered.weight and held.count_signature != offered.count_signature:
        return Route(held.weight, held.head, AMBIGUOUS, 0)
    return offered if offered.weight < held.weight else held


@compiled
def _better_opening(held: Route, offered: Route) -> Route:
    wins = offered.weight - (offered.keeps < held.keeps) < held.weight  # Fewer keeps win a tie.
    best, other = (offered, held) if wins else (held, offered)
    # An edit that is one tax behind may still draw level, if it has keeps to spare.
    if best.count_signature != other.count_signature and other.weight - best.weight <= (
        other.keeps < best.keeps
    ):
        return Route(best.weight, best.head, AMBIGUOUS, best.keeps)
    return best
