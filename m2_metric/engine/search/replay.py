"""Rules 3 and 7 to the letter, for when it matters how the NUS scorer breaks a tie."""

import math

from ..base.jit import Array, OutOfCapacityError, compiled
from ..base.workspace import Lattice, Workspace
from ..rules.arcs import IDLE, grow_arcs, grown_arc, stored_arc
from ..rules.fits import count_taxes, exact_weight, is_rewarded, may_weigh_at_most
from ..rules.lattice import DELETE, DIAGONAL, INSERT, column_of
from ..rules.sentence import Letters
from .path import weigh_lightest_paths

TAX = 0.001


@compiled
def list_arcs(lattice: Lattice, space: Workspace) -> int:
    """Write rule 3's arc list to `space.entries`, and return its length, E."""
    entries, labels = space.entries, space.labels
    count = _collect_entries(lattice, space.spare_entries)

    # A counting sort by `via` gives the order of acceptance, after the steps, whose `via` is 0.
    for cell in range(lattice.end + 1):
        labels[cell].slot = 0
    for index in range(count):
        labels[space.spare_entries[index].via + 1].slot += 1
    for cell in range(lattice.end):
        labels[cell + 1].slot += labels[cell].slot
    for index in range(count):
        label = labels[space.spare_entries[index].via]
        entries[label.slot] = space.spare_entries[index]
        label.slot += 1

    kept = 0
    deleted = False
    for index in range(count):
        deleted = not deleted and entries[index].kind == IDLE and entries[index].length > 1
        entries[kept] = entries[index]
        kept += not deleted
    return kept


@compiled
def _collect_entries(lattice: Lattice, entries: Array) -> int:
    count = 0
    for tail in range(lattice.end):
        for index in range(grow_arcs(lattice, tail, lattice.last_row, 1 << 30)):
            arc = grown_arc(lattice, tail, lattice.heads[index])
            if count + arc.multiplicity > len(entries):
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
    lattice: Lattice, fits: Array, letters: Letters, space: Workspace, list_length: int
) -> None:
    """Point the cells' heads along the path that the NUS scorer finds."""
    cells, labels = lattice.cells, space.labels
    weigh_lightest_paths(lattice, fits, letters, space)
    entries = space.spare_entries[: _weigh_tight_entries(lattice, fits, space, list_length)]

    for cell in range(lattice.end + 1):
        labels[cell].distance = math.inf if cell else 0.0
    changed = True
    while changed:
        changed = False
        for index in range(len(entries)):
            distance = labels[entries[index].tail].distance + entries[index].weight
            label = labels[entries[index].head]
            if distance < label.distance:
                label.distance, label.entry, changed = distance, index, True

    head = lattice.end
    while head:
        entry = entries[labels[head].entry]
        cells[entry.tail].head, cells[entry.tail].kind = head, entry.kind
        head = entry.tail


@compiled
def _weigh_tight_entries(lattice: Lattice, fits: Array, space: Workspace, list_length: int) -> int:
    """Only entries that are optimal in exact arithmetic can win by rounding: give those floats."""
    count = 0
    for index in range(list_length):
        arc = stored_arc(space.entries[index])
        gap = lattice.cells[arc.tail].weight - lattice.cells[arc.head].weight
        if not may_weigh_at_most(arc.length, gap):
            continue
        rewarded = is_rewarded(lattice, fits, arc)
        if gap == exact_weight(lattice, arc, rewarded):
            weight = float(-list_length if rewarded else arc.length)
            for _ in range(count_taxes(lattice, arc, rewarded)):
                weight += TAX
            space.spare_entries[count] = space.entries[index]
            space.spare_entries[count].weight = weight
            count += 1
    return count
