"""Rules 4 and 5: the arcs that fit a gold edit, found straight from the gold, and arc weights."""

from typing import Any

from ..base.jit import NONE, Array, OutOfCapacityError, compiled
from ..base.workspace import Lattice, Workspace
from .arcs import IDLE, Arc, find_arc, span_of, stored_arc
from .idle_arcs import is_spared
from .insertions import entry_key, ration_insertions
from .lattice import DIAGONAL, KEEP, head_of, vertex_at
from .sentence import Annotation, spells

# Exact weights count thousandths, so that a tax is 1.
STEP = 1000
REWARD = -(1 << 32)  # like -E, it outweighs any path
NO_ROUTE = 1 << 61


@compiled
def find_fits(lattice: Lattice, annotation: Annotation, space: Workspace) -> int:
    """List in `space.fits` each pairing of an arc with a gold edit that it fits."""
    edits, fits = annotation.edits, space.fits
    for position in range(max(lattice.last_row, lattice.rows[0].last) + 1):  # more under rule 9
        lattice.rows[position].retaxed_from = lattice.rows[position].retaxed_to = 0
    count = 0
    for edit in range(len(edits)):
        start, first_fit = edits[edit].start, count
        if start < edits[edit].end:
            count = _add_fits(lattice, annotation, edit, space.columns, fits, count)
        elif _first_insertion_at(edits, start) == edit:
            for other in range(edit, len(edits)):
                if edits[other].start == edits[other].end == start:
                    count = _add_fits(lattice, annotation, other, space.columns, fits, count)
            if count > first_fit:
                ration_insertions(lattice, start, fits[first_fit:count], space.segments)
    return count


@compiled
def forget_fits(lattice: Lattice, fits: Array) -> None:
    for index in range(len(fits)):
        lattice.cells[fits[index].tail].fit = NONE


@compiled
def _first_insertion_at(edits: Array, position: int) -> int:
    edit = 0
    while not edits[edit].start == edits[edit].end == position:
        edit += 1
    return edit


@compiled
def _add_fits(
    lattice: Lattice, annotation: Annotation, edit: int, columns: Array, fits: Array, count: int
) -> int:
    gold = annotation.edits[edit]
    start, end = gold.start, gold.end
    starts = annotation.corrections.starts
    for correction in range(gold.first_correction, gold.end_correction):
        length = starts[correction + 1] - starts[correction]
        first, last = lattice.rows[start].first, lattice.rows[start].last
        # Rule 9 lets the step from (0, start) fit too. It is tried as column `first - 1`.
        shifted = lattice.shifted_spans and 0 < start == end
        for place in range(first - shifted, last + 1):
            row, last_row, column = (start, end, place) if place >= first else (0, 0, start)
            last_column = column + length
            tail, head = vertex_at(lattice, row, column), vertex_at(lattice, last_row, last_column)
            if not (NONE < tail < head and spells(annotation, correction, column, last_column)):
                continue
            arc = find_arc(lattice, tail, head)
            if arc.length == 0 or span_of(lattice, tail, head, arc.kind) != (start, end):
                continue
            if arc.kind == IDLE and arc.length > 1 and not is_spared(lattice, tail, head, columns):
                continue
            if count == len(fits):
                raise OutOfCapacityError
            fit = fits[count]
            fit.tail, fit.head, fit.length, fit.multiplicity, fit.kind = arc
            fit.edit, fit.rewarded = edit, start < end
            fit.next, lattice.cells[tail].fit = lattice.cells[tail].fit, count
            count += 1
    return count


@compiled
def is_rewarded(lattice: Lattice, fits: Array, arc: Arc) -> bool:
    index = lattice.cells[arc.tail].fit
    while index != NONE:
        if fits[index].head == arc.head and fits[index].rewarded:
            return True
        index = fits[index].next
    return False


@compiled
def count_taxes(lattice: Lattice, arc: Arc, rewarded: bool) -> int:
    """The taxes that an arc bears. A reward wipes out those that came before it."""
    start, end = span_of(lattice, arc.tail, arc.head, arc.kind)
    if start != end:
        return 0 if rewarded or arc.kind == IDLE else arc.multiplicity
    key, position = entry_key(arc.tail, arc.head), lattice.rows[start]
    retaxed = min(key + arc.multiplicity, position.retaxed_to) - max(key, position.retaxed_from)
    return arc.multiplicity - rewarded + max(0, retaxed)


@compiled
def exact_weight(lattice: Lattice, arc: Arc, rewarded: bool) -> int:
    return (REWARD if rewarded else STEP * arc.length) + count_taxes(lattice, arc, rewarded)


@compiled
def weight_through(lattice: Lattice, fit: Any) -> int:
    """The weight of the route that takes this fit and then the lightest way on."""
    return exact_weight(lattice, stored_arc(fit), fit.rewarded) + lattice.cells[fit.head].weight


@compiled
def lightest_shortcut(lattice: Lattice, fits: Array, tail: int) -> int:
    """The lightest route that begins with an arc cheaper than an ordinary edit: a keep or a fit."""
    lightest = NO_ROUTE
    if lattice.steps[tail] & KEEP:
        lightest = STEP + lattice.cells[head_of(lattice, tail, DIAGONAL)].weight
    index = lattice.cells[tail].fit
    while index != NONE:
        lightest, index = min(lightest, weight_through(lattice, fits[index])), fits[index].next
    return lightest


@compiled
def may_weigh_at_most(length: int, gap: int) -> bool:
    """A quick test for an arc between cells whose weights differ by `gap`, shortcuts included."""
    return gap >= STEP * length or REWARD <= gap < REWARD + STEP
