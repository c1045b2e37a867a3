"""Rule 6: one gold insertion rewards one arc.

A row of w vertices has up to w * w / 2 insertion entries, so they are never listed. Segments
describe them, and the two ends jump from one fitting entry to the next.
"""

from ..base.jit import NONE, Array, compiled
from ..base.workspace import Lattice
from .arcs import EDIT_INSERTING_FIRST, grow_arcs, grown_arc
from .lattice import INSERT, step_multiplicity

_COPIES = 4  # the keys set aside for one arc's repeats
_PAST_ALL_KEYS = 1 << 62


@compiled
def entry_key(tail: int, head: int) -> int:
    """A number that sorts entries as rule 6 does. An arc's repeats take the next numbers."""
    return ((tail << 28) + head) * _COPIES


@compiled
def ration_insertions(lattice: Lattice, position: int, fits: Array, segments: Array) -> None:
    """Reward some of the fits at this position, and note which entries are taxed twice."""
    segments = segments[: _describe_entries(lattice, position, segments)]
    front, back = 0, _rank_of(segments, _PAST_ALL_KEYS) - 1
    lowest_edit, highest_edit = 0, 1 << 31
    at_front = True
    while front <= back:
        front_key, back_key = _key_at(segments, front), _key_at(segments, back)
        first, last = _outermost_fits(fits, front_key, back_key, lowest_edit, highest_edit)
        if first == NONE:
            return

        # The ends take turns at entries that do not fit, until one of them meets one that does.
        front_misses = _rank_of(segments, entry_key(fits[first].tail, fits[first].head)) - front
        back_misses = back + 1 - _rank_of(segments, entry_key(fits[last].tail, fits[last].head + 1))
        if front_misses < back_misses + at_front:
            front, back = front + front_misses, back - front_misses - (not at_front)
            at_front = True
        else:
            front, back = front + back_misses + at_front, back - back_misses
            at_front = front == back

        fit = fits[first if at_front else last]
        fit.rewarded = True
        if at_front:
            lowest_edit, front = fit.edit + 1, _first_rank_from(segments, fit.head)
        else:
            highest_edit, back = fit.edit - 1, _last_rank_into(segments, fit.tail)

    # The last passing ran through whatever lies between the crossed ends.
    lattice.rows[position].retaxed_from = _key_at(segments, back + 1)
    lattice.rows[position].retaxed_to = _key_at(segments, front)


@compiled
def _describe_entries(lattice: Lattice, position: int, segments: Array) -> int:
    steps, bounds = lattice.steps, lattice.rows[position]
    count = 0
    if lattice.shifted_spans and position < lattice.rows[0].last:
        # Rule 9 gives some arcs from (0, position) an empty span here.
        for index in range(grow_arcs(lattice, position, position, 1 << 30)):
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
    segment.tail, segment.head, segment.heads, segment.copies = tail, head, heads, copies
    return count + (heads > 0)


@compiled
def _outermost_fits(
    fits: Array, front_key: int, back_key: int, lowest_edit: int, highest_edit: int
) -> tuple[int, int]:
    """The first and last fits, by entry and then by gold edit, that are still available."""
    first = last = NONE
    first_key, last_key = _PAST_ALL_KEYS, -1
    for index in range(len(fits)):  # in the order of the gold edits
        key = entry_key(fits[index].tail, fits[index].head)
        if front_key <= key <= back_key and lowest_edit <= fits[index].edit <= highest_edit:
            if key < first_key:
                first, first_key = index, key
            if key >= last_key:
                last, last_key = index, key
    return first, last


@compiled
def _rank_of(segments: Array, key: int) -> int:
    """The number of entries before the arc with this key."""
    rank = 0
    for index in range(len(segments)):
        segment = segments[index]
        arcs_before = (key - entry_key(segment.tail, segment.head)) // _COPIES
        rank += max(0, min(arcs_before, segment.heads)) * segment.copies
    return rank


@compiled
def _key_at(segments: Array, rank: int) -> int:
    for index in range(len(segments)):
        segment = segments[index]
        if rank < segment.heads * segment.copies:
            head = segment.head + rank // segment.copies
            return entry_key(segment.tail, head) + rank % segment.copies
        rank -= segment.heads * segment.copies
    return _PAST_ALL_KEYS


@compiled
def _first_rank_from(segments: Array, tail: int) -> int:
    """Where passing from the front stops: at the first entry with this tail, or past the end."""
    for index in range(len(segments)):
        if segments[index].tail == tail:
            return _rank_of(segments, entry_key(tail, segments[index].head))
    return _rank_of(segments, _PAST_ALL_KEYS)


@compiled
def _last_rank_into(segments: Array, head: int) -> int:
    """Where passing from the back stops: at the last entry with this head, or before the start."""
    for index in range(len(segments) - 1, -1, -1):
        if segments[index].head == head:
            return _rank_of(segments, entry_key(segments[index].tail, head + 1)) - 1
    return -1
