"""Rules 3 and 7 to the letter, for when it matters how the NUS scorer breaks a tie."""

import math

from ..base.jit import Array, compiled
from ..base.workspace import ArcList, Lattice, OutOfCapacityError
from ..rules.arcs import ANY_COLUMN, IDLE, grow_arcs, grown_arc, stored_arc
from ..rules.lattice import DELETE, DIAGONAL, INSERT, column_of
from ..rules.weights import NO_ROUTE, STEP, count_taxes, exact_weight, is_rewarded

TAX = 0.001


@compiled
def list_arcs(lattice: Lattice, arc_list: ArcList, capacity: Array) -> tuple[int, int]:
    """Fill in the entries and their order. Return how many there are, and how many stay (E)."""
    entries, order, _, labels = arc_list
    if lattice.end >= len(labels):
        capacity[0].labels = 2 * lattice.end
        raise OutOfCapacityError
    count = _collect_entries(lattice, entries, capacity)

    # A counting sort by `via` gives the order of acceptance, after the steps, whose `via` is 0.
    for cell in range(lattice.end + 1):
        labels[cell].slot = 0
    for index in range(count):
        labels[entries[index].via + 1].slot += 1
    for cell in range(lattice.end):
        labels[cell + 1].slot += labels[cell].slot
    for index in range(count):
        label, entry = labels[entries[index].via], entries[index]
        order[label.slot] = ~index if entry.kind == IDLE and entry.length > 1 else index
        label.slot += 1

    kept, deleted = 0, False
    for place in range(count):
        is_long_and_idle = order[place] < 0
        deleted = is_long_and_idle and not deleted
        order[kept] = ~order[place] if is_long_and_idle else order[place]
        kept += not deleted
    return count, kept


@compiled
def _collect_entries(lattice: Lattice, entries: Array, capacity: Array) -> int:
    count = 0
    for tail in range(lattice.end):
        for index in range(grow_arcs(lattice, tail, lattice.last_row, ANY_COLUMN)):
            arc = grown_arc(lattice, tail, lattice.heads[index])
            if count + arc.multiplicity > len(entries):
                capacity[0].entries *= 4
                raise OutOfCapacityError
            accepted = lattice.reach[arc.head].accepted
            row_above = lattice.rows[lattice.cells[arc.head].row - 1]
            above = row_above.offset + column_of(lattice, arc.head)
            for _ in range(arc.multiplicity):
                entry = entries[count]
                entry.tail, entry.head, entry.length, entry.multiplicity, entry.kind = arc
                if accepted & DIAGONAL:
                    entry.via, accepted = above - 1, accepted & ~DIAGONAL
                elif accepted & DELETE:
                    entry.via, accepted = above, accepted & ~DELETE
                else:
                    entry.via = arc.head - 1 if accepted & INSERT else 0
                count += 1
    return count


@compiled
def replay_bellman_ford(
    lattice: Lattice, fits: Array, arc_list: ArcList, count: int, list_length: int
) -> None:
    """Point the cells' heads along the path that the NUS scorer finds."""
    entries, order, tight, labels = arc_list
    _weigh_entries(lattice, fits, entries[:count], list_length)
    tight_count = 0
    for place in range(list_length):
        tight[tight_count] = order[place]
        tight_count += entries[order[place]].weight < math.inf

    for cell in range(lattice.end + 1):
        labels[cell].distance = math.inf if cell else 0.0
    changed = True
    while changed:
        changed = False
        for place in range(tight_count):
            entry = entries[tight[place]]
            distance, label = labels[entry.tail].distance + entry.weight, labels[entry.head]
            if distance < label.distance:
                label.distance, label.entry, changed = distance, tight[place], True

    head = lattice.end
    while head:
        entry = entries[labels[head].entry]
        lattice.cells[entry.tail].head, lattice.cells[entry.tail].kind = head, entry.kind
        head = entry.tail


@compiled
def _weigh_entries(lattice: Lattice, fits: Array, entries: Array, list_length: int) -> None:
    """Give floats to the entries that may be optimal in exact arithmetic. No other can win."""
    cells, longest_fit = lattice.cells, 0
    for index in range(len(fits)):
        longest_fit = max(longest_fit, fits[index].length)
    for cell in range(lattice.end + 1):
        cells[cell].weight = NO_ROUTE if cell < lattice.end else 0
    for index in range(len(entries) - 1, -1, -1):
        entry = entries[index]
        entry.weight = math.inf
        rewarded = entry.length <= longest_fit and is_rewarded(cells, fits, entry.tail, entry.head)
        tail, onward = cells[entry.tail], cells[entry.head].weight
        if rewarded or onward + STEP * entry.length <= tail.weight:
            arc = stored_arc(entry)
            weight = onward + exact_weight(lattice, arc, rewarded)
            if weight <= tail.weight:
                tail.weight = weight
                entry.weight = -list_length if rewarded else arc.length
                for _ in range(count_taxes(lattice, arc, rewarded)):
                    entry.weight += TAX
