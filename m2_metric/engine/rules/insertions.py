"""Rule 6: one gold insertion rewards one arc.

A row of w vertices has up to w * w / 2 insertion entries, so they are never listed. Segments
describe them, and the two ends jump from one fitting entry to the next.
"""

from ..base.jit import NONE, Array, compiled
from ..base.workspace import Lattice
from .arcs import ANY_COLUMN, EDIT_INSERTING_FIRST, grow_arcs, grown_arc
from .lattice import INSERT, step_multiplicity
from .sentence import Annotation, fitting_edit

_CELL_BITS = 28
_COPIES = 4  # the keys set aside for one arc's repeats
_FRONT, _BACK = 1, -1  # the two ends, as the directions in which they move


@compiled
def entry_key(tail: int, head: int) -> int:
    """A number that sorts entries as rule 6 does. An arc's repeats take the next numbers."""
    return ((tail << _CELL_BITS) + head) * _COPIES


@compiled
def ration_insertions(
    lattice: Lattice, annotation: Annotation, position: int, fits: Array, segments: Array
) -> None:
    """Reward some of the fits at this position, and note which entries are taxed twice."""
    count = _describe_entries(lattice, position, segments)
    entries = front, back = 0, segments[count].rank - 1
    available = 0, len(annotation.edits) - 1
    first_segment, last_segment, at_front = 0, count - 1, True
    while front <= back:
        entries = front, back
        first_segment, first, first_rank, first_edit = _nearest_fit(
            lattice, annotation, fits, segments, first_segment, _FRONT, entries, available
        )
        if first == NONE:
            break
        last_segment, last, last_rank, last_edit = _nearest_fit(
            lattice, annotation, fits, segments, last_segment, _BACK, entries, available
        )

        # The ends take turns at entries that do not fit, until one of them meets one that does.
        front_misses = first_rank - front
        back_misses = back + 1 - last_rank - segments[last_segment].copies
        if front_misses < back_misses + at_front:
            front, back = front + front_misses, back - front_misses - (not at_front)
            at_front = True
        else:
            front, back = front + back_misses + at_front, back - back_misses
            at_front = front == back

        # The end that made the hit passes on to the first entry that joins the rewarded arc.
        if at_front:
            fits[first].rewarded, available = True, (first_edit + 1, available[1])
            while first_segment < count and segments[first_segment].tail != fits[first].head:
                first_segment += 1
            front = segments[first_segment].rank
        else:
            fits[last].rewarded, available = True, (available[0], last_edit - 1)
            while last_segment >= 0 and segments[last_segment].head != fits[last].tail:
                last_segment -= 1
            back = segments[last_segment + 1].rank - 1

    # The last passing ran through whatever lies between the crossed ends.
    lattice.rows[position].retaxed_from = _key_at(segments, count, back + 1)
    lattice.rows[position].retaxed_to = _key_at(segments, count, front)


@compiled
def _describe_entries(lattice: Lattice, position: int, segments: Array) -> int:
    """Return the number of segments. One more, with no entries, stands after them."""
    steps, bounds = lattice.steps, lattice.rows[position]
    count = segments[0].rank = 0
    if lattice.shifted_spans and position < lattice.rows[0].last:
        # Rule 9 gives an empty span here to the step from (0, position), and to longer arcs from
        # there. Those fit nothing and take a pass to find, so a large lattice does without them.
        last_row = position if lattice.replayable else 0
        for index in range(grow_arcs(lattice, position, last_row, ANY_COLUMN)):
            arc = grown_arc(lattice, position, lattice.heads[index])
            ends_here = position > 0 and lattice.cells[arc.head].row == position
            if arc.kind == EDIT_INSERTING_FIRST and (arc.length == 1 or ends_here):
                count = _add_segment(segments, count, arc.tail, arc.head, 1, arc.multiplicity)
    if lattice.shifted_spans and position == 0:
        return count

    run_end = 0
    for tail in range(bounds.offset + bounds.first, bounds.offset + bounds.last):
        if steps[tail] & INSERT:
            run_end = max(run_end, tail)
            while steps[run_end] & INSERT:
                run_end += 1
            copies = step_multiplicity(steps[tail], INSERT)
            count = _add_segment(segments, count, tail, tail + 1, 1, copies)
            count = _add_segment(segments, count, tail, tail + 2, run_end - tail - 1, 1)
    return count


@compiled
def _add_segment(segments: Array, count: int, tail: int, head: int, heads: int, copies: int) -> int:
    segment = segments[count]
    segment.tail, segment.head, segment.copies = tail, head, copies
    segments[count + 1].rank = segment.rank + heads * copies
    return count + (heads > 0)


@compiled
def _nearest_fit(
    lattice: Lattice,
    annotation: Annotation,
    fits: Array,
    segments: Array,
    place: int,
    side: int,
    entries: tuple[int, int],
    available: tuple[int, int],
) -> tuple[int, int, int, int]:
    """From one side, the first of the remaining entries that fits an available gold insertion.

    Return its segment, its fit or NONE, its rank and the gold insertion. The segments before
    `place` have no such entry.
    """
    front, back = entries
    nearest = nearest_rank = nearest_edit = NONE
    while segments[place].rank <= back if side == _FRONT else place >= 0:
        segment, end_rank = segments[place], segments[place + 1].rank
        index = lattice.cells[segment.tail].fit
        while index != NONE:
            fit = fits[index]
            rank = segment.rank + (fit.head - segment.head) * segment.copies
            remains = max(segment.rank, front) <= rank <= min(end_rank - 1, back)
            if remains and (nearest == NONE or side * rank < side * nearest_rank):
                edit = fitting_edit(lattice, annotation, fit, available[0], available[1], side)
                if edit != NONE:
                    nearest, nearest_rank, nearest_edit = index, rank, edit
            index = fit.next
        if nearest != NONE:
            break
        place += side
    return place, nearest, nearest_rank, nearest_edit


@compiled
def _key_at(segments: Array, count: int, rank: int) -> int:
    for place in range(count):
        if rank < segments[place + 1].rank:
            segment = segments[place]
            arcs, copy = divmod(rank - segment.rank, segment.copies)
            return entry_key(segment.tail, segment.head + arcs) + copy
    return entry_key(1 << _CELL_BITS, 0)
