"""Rule 4: the arcs that fit a gold edit, found straight from the gold."""

from ..base.jit import NONE, Array, compiled
from ..base.workspace import Lattice, OutOfCapacityError, Workspace
from .arcs import IDLE, find_arc, span_of, straight_arc
from .idle_arcs import is_spared
from .insertions import ration_insertions
from .lattice import vertex_at
from .sentence import Annotation, spells

_UNRATIONED = -1
_LARGEST_AREA = 64


@compiled
def find_fits(lattice: Lattice, annotation: Annotation, workspace: Workspace) -> int:
    """List the fitting arcs in `workspace.fits`, each chained to its tail. Return their number."""
    edits, rows, fits = annotation.edits, lattice.rows, workspace.fits
    for position in range(max(lattice.last_row, rows[0].last) + 1):  # more under rule 9
        rows[position].retaxed_from = rows[position].retaxed_to = _UNRATIONED
    count = 0
    for edit in range(len(edits)):
        for correction in range(edits[edit].first_correction, edits[edit].end_correction):
            count = _add_fits(
                lattice, annotation, edit, correction, workspace.fewest_keeps, fits, count
            )
            if count == len(fits):
                workspace.capacity[0].fits *= 4
                raise OutOfCapacityError
    for index in range(count):
        gold = edits[fits[index].first_edit]
        if gold.start == gold.end and rows[gold.start].retaxed_to == _UNRATIONED:
            ration_insertions(lattice, annotation, gold.start, fits, workspace.segments)
    return count


@compiled
def forget_fits(cells: Array, fits: Array) -> None:
    for index in range(len(fits)):
        cells[fits[index].tail].fit = NONE


@compiled
def fit_between(cells: Array, fits: Array, tail: int, head: int) -> int:
    index = cells[tail].fit
    while index != NONE and fits[index].head != head:
        index = fits[index].next
    return index


@compiled
def _add_fits(
    lattice: Lattice,
    annotation: Annotation,
    edit: int,
    correction: int,
    fewest_keeps: Array,
    fits: Array,
    count: int,
) -> int:
    """Return the new number of fits, which stops at the end of their array."""
    start, end = annotation.edits[edit].start, annotation.edits[edit].end
    starts = annotation.corrections.starts
    length = starts[correction + 1] - starts[correction]
    # Rule 2 searches an area, and a correction that loops is spelt at many places.
    is_long = not lattice.replayable and (end - start) * length > _LARGEST_AREA
    first, last = lattice.rows[start].first, lattice.rows[start].last
    # Rule 9 lets the step from (0, start) fit too. It is tried as column `first - 1`.
    shifted = lattice.shifted_spans and 0 < start == end
    for place in range(first - shifted, last + 1):
        row, last_row, column = (start, end, place) if place >= first else (0, 0, start)
        tail, head = vertex_at(lattice, row, column), vertex_at(lattice, last_row, column + length)
        if not (NONE < tail < head and spells(annotation, correction, column, column + length)):
            continue
        known = fit_between(lattice.cells, fits, tail, head)
        if known != NONE:
            gold = annotation.edits[fits[known].first_edit]
            if gold.start == start and gold.end == end:
                fits[known].last_edit = edit
            continue

        arc = straight_arc(lattice, tail, head) if is_long else find_arc(lattice, tail, head)
        if is_long and arc.length == 0:
            arc = find_arc(lattice, tail, head)
        if arc.length == 0 or span_of(lattice, tail, head, arc.kind) != (start, end):
            continue
        may_be_deleted = lattice.replayable and arc.kind == IDLE and arc.length > 1  # by rule 3
        if may_be_deleted and not is_spared(lattice, tail, head, fewest_keeps):
            continue
        if count == len(fits):
            break
        fit = fits[count]
        fit.tail, fit.head, fit.length, fit.multiplicity, fit.kind = arc
        fit.first_edit = fit.last_edit = edit
        fit.rewarded = start < end
        fit.next, lattice.cells[tail].fit = lattice.cells[tail].fit, count
        count += 1
    return count
