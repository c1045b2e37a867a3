"""A lower bound on the weight from each vertex to the end, in one linear pass.

The pass lets any run of steps with few enough keeps be an edit, and takes the fitting arcs as
shortcuts. It ignores rule 2's greed and the repeated taxes on longer arcs, so it never overshoots.

Beside each weight runs a *tally*. Two routes of equal weight and equal tally earn equal counts under
rule 8. Where tied routes differ in tally, or their counts are hard to foresee, it turns DISPUTED.
"""

from typing import NamedTuple

from .arcs import IDLE, stored_arc
from .fits import NO_ROUTE, STEP, count_taxes, exact_weight
from .jit import NONE, Array, compiled
from .lattice import DELETE, DIAGONAL, INSERT, KEEP, ONLY_KEEP, step_multiplicity, vertex_at
from .sentence import Letters, is_cosmetic, same
from .workspace import Lattice

INSERTED = 1  # the route takes a fitting insertion before it leaves this row
SURCHARGE = 2  # a tax beyond the one that each proposed edit is taken to pay
CORRECT = 1 << 16
DISPUTED = -(1 << 30)


class Route(NamedTuple):
    """A way from a vertex to the end, whose first arc ends at `head`."""

    weight: int
    head: int
    tally: int
    keeps: int  # in that first arc, while it is open to growing backwards


@compiled
def is_disputed(tally: int) -> bool:
    return tally < DISPUTED // 2


@compiled
def mark_irregular_fits(lattice: Lattice, fits: Array, edits: Array, letters: Letters) -> None:
    """Mark the fits that might not earn exactly one credit from being on the path."""
    disordered = False
    for edit in range(1, len(edits)):
        before, after = edits[edit - 1], edits[edit]
        disordered |= (after.start, after.end) < (before.start, before.end)
    for index in range(len(fits)):
        fit = fits[index]
        shifted = lattice.cells[fit.tail].row != edits[fit.edit].start
        dropped = fit.kind != IDLE and is_cosmetic(lattice, letters, fit.tail, fit.head)
        fit.irregular = disordered or shifted or dropped
        other = fit.next
        while other != NONE:
            if fits[other].head == fit.head:
                fit.irregular = fits[other].irregular = True
                break
            other = fits[other].next


@compiled
def bound_weights(
    lattice: Lattice, fits: Array, letters: Letters, below: Array, keep_floors: bool, replayable: bool
) -> None:
    """Give each cell its bound, and the head of an arc that may attain it.

    With `keep_floors`, a cell keeps a higher weight that it has been proved to have.
    """
    cells = lattice.cells
    nothing = Route(NO_ROUTE, NONE, 0, 0)
    for row in range(lattice.last_row, -1, -1):
        bounds = lattice.rows[row]
        offset_below = lattice.rows[min(row + 1, lattice.last_row)].offset
        open_right, open_diagonal = nothing, _load(below, bounds.last + 1)
        for column in range(bounds.last, bounds.first - 1, -1):
            tail, open_down = bounds.offset + column, _load(below, column)
            steps = lattice.steps[tail]
            closed = Route(0, NONE, 0, 0) if tail == lattice.end else nothing
            opened = nothing
            if steps & DIAGONAL:
                head = offset_below + column + 1
                closed, opened = _step(cells, head, steps, DIAGONAL, open_diagonal, lattice.max_keeps, closed, opened)
            if steps & DELETE:
                head = offset_below + column
                closed, opened = _step(cells, head, steps, DELETE, open_down, lattice.max_keeps, closed, opened)
            if steps & INSERT:
                closed, opened = _step(cells, tail + 1, steps, INSERT, open_right, lattice.max_keeps, closed, opened)
            if cells[tail].fit != NONE:
                closed = _take_shortcuts(lattice, fits, tail, closed)

            if not keep_floors or closed.weight >= cells[tail].weight:
                cells[tail].weight, cells[tail].head, cells[tail].tally, _ = closed
            if replayable and len(letters.source.starts) and steps and _may_open_cosmetic_edit(lattice, letters, row, column):
                cells[tail].tally = DISPUTED
            below[column].weight, below[column].head, below[column].tally, below[column].keeps = opened
            open_right, open_diagonal = opened, open_down


@compiled
def _load(columns: Array, column: int) -> Route:
    stored = columns[column]
    return Route(stored.weight, stored.head, stored.tally, stored.keeps)


@compiled
def _step(
    cells: Array, head: int, steps: int, step: int, onward: Route, max_keeps: int, closed: Route, opened: Route
) -> tuple[Route, Route]:
    """Weigh one step as an arc of its own, as the end of an edit, and as part of the `onward` one."""
    keep = 1 if step == DIAGONAL and steps & KEEP else 0
    mask = ~0 if step == INSERT else ~INSERTED
    weight, tally = cells[head].weight + STEP, cells[head].tally & mask
    taxes = 0 if keep else step_multiplicity(steps, step)
    closed = _lighter(closed, Route(weight + taxes, head, tally + SURCHARGE * (taxes == 2), 0))
    if keep > max_keeps:
        return closed, opened

    longer = Route(onward.weight + STEP, onward.head, onward.tally & mask, onward.keeps + keep)
    if longer.keeps > max_keeps:
        # One open edit stands in for all heavier ones, so it goes on, at the price of a second edit.
        longer = Route(longer.weight + 1, longer.head, longer.tally, keep)
    fresh = Route(weight + 1, head, tally, keep)
    return _lighter(closed, longer), _better_opening(opened, _better_opening(fresh, longer))


@compiled
def _lighter(held: Route, offered: Route) -> Route:
    if held.weight == offered.weight and held.tally != offered.tally:
        return Route(held.weight, held.head, DISPUTED, 0)
    return offered if offered.weight < held.weight else held


@compiled
def _better_opening(held: Route, offered: Route) -> Route:
    wins = (offered.weight, offered.keeps) < (held.weight, held.keeps)
    best, other = (offered, held) if wins else (held, offered)
    # An edit that is one tax behind may still draw level, if it has keeps to spare.
    if best.tally != other.tally and other.weight - best.weight <= (other.keeps < best.keeps):
        return Route(best.weight, best.head, DISPUTED, best.keeps)
    return best


@compiled
def _take_shortcuts(lattice: Lattice, fits: Array, tail: int, closed: Route) -> Route:
    index = lattice.cells[tail].fit
    while index != NONE:
        fit, arc = fits[index], stored_arc(fits[index])
        onward = lattice.cells[arc.head]
        inserts = onward.row == lattice.cells[tail].row
        tally = onward.tally & ~INSERTED | inserts
        if arc.kind != IDLE:
            tally += CORRECT + SURCHARGE * (count_taxes(lattice, arc, fit.rewarded) - 1)
        # Two insertions at one position earn credit only if they come in the gold's order.
        if fit.irregular or (inserts and onward.tally & INSERTED):
            tally = DISPUTED
        weight = exact_weight(lattice, arc, fit.rewarded) + onward.weight
        closed = _lighter(Route(weight, arc.head, tally, 0), closed)
        index = fit.next
    return closed


@compiled
def _may_open_cosmetic_edit(lattice: Lattice, letters: Letters, row: int, column: int) -> bool:
    """Whether an edit that changes only spaces and case could be a lightest way on from here."""
    source, hypothesis = letters
    weight = lattice.cells[vertex_at(lattice, row, column)].weight
    shift = hypothesis.starts[column] - source.starts[row]
    last_column, forced_keeps = column, 0
    for last_row in range(row + 1, lattice.last_row + 1):
        above = lattice.rows[last_row - 1]
        forced_keeps += above.first == above.last and lattice.steps[above.offset + above.last] == ONLY_KEEP
        start, end = source.starts[last_row - 1], source.starts[last_row]
        if forced_keeps > lattice.max_keeps or end + shift > hypothesis.starts[-1] or not same(
            source.values, start, hypothesis.values, start + shift, end - start
        ):
            return False
        while hypothesis.starts[last_column] < end + shift:
            last_column += 1
        head = vertex_at(lattice, last_row, last_column)
        if head != NONE and hypothesis.starts[last_column] == end + shift:
            shortest = max(last_row - row, last_column - column)
            if STEP * shortest + lattice.cells[head].weight < weight:
                return True
    return False
