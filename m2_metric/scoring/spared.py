"""Rule 3 for a single idle arc, without building the arc list."""

from .arcs import grow_arcs
from .jit import NONE, Array, compiled
from .lattice import DELETE, DIAGONAL, INSERT, KEEP, column_of, vertex_at
from .workspace import Lattice

_TOO_MANY = 1 << 29


@compiled
def is_spared(lattice: Lattice, tail: int, head: int, columns: Array) -> bool:
    """Whether this long idle arc survives: an odd number of idle entries stands right before it.

    Reads the arc list backwards from the arc's own entry, which usually takes a step or two.
    """
    own_via = vertex_at(lattice, lattice.cells[head].row - 1, column_of(lattice, head) - 1)
    idle_entries = 0  # counts the arc itself
    for via in range(own_via, 0, -1):
        if lattice.steps[via]:
            last_tail = tail if via == own_via else via - 1
            idle, unbroken = _trailing_idle_entries(lattice, via, last_tail, columns)
            idle_entries += idle
            if not unbroken:
                break
    return idle_entries % 2 == 0


@compiled
def _trailing_idle_entries(
    lattice: Lattice, via: int, last_tail: int, below: Array
) -> tuple[int, bool]:
    """Count back the idle offers accepted at `via`, and say whether there were no others."""
    via_row, via_column = lattice.cells[via].row, column_of(lattice, via)
    must_keep = lattice.steps[via] & (INSERT | DELETE | KEEP) == KEEP
    budget = lattice.max_keeps - must_keep
    idle_entries = 0
    for row in range(via_row, -1, -1):
        bounds = lattice.rows[row]
        last = min(bounds.last, via_column)
        right = _TOO_MANY
        diagonal = below[last + 1].keeps if last < via_column else _TOO_MANY
        reachable = False
        for column in range(last, bounds.first - 1, -1):
            tail, down = bounds.offset + column, below[column].keeps
            steps = lattice.steps[tail] & (INSERT if row == via_row else ~0)
            # The fewest keeps from here to `via` rule out most tails without growing their arcs.
            keeps = 0 if tail == via else right if steps & INSERT else _TOO_MANY
            if steps & DELETE:
                keeps = min(keeps, down)
            if steps & DIAGONAL:
                keeps = min(keeps, diagonal + (1 if steps & KEEP else 0))
            below[column].keeps, right, diagonal = keeps, keeps, down
            reachable |= keeps <= budget
            if keeps <= budget and tail <= last_tail:
                idle, unbroken = _trailing_idle_offers(lattice, tail, via_row, via_column)
                idle_entries += idle
                if not unbroken:
                    return idle_entries, False
        if not reachable:
            break
    return idle_entries, True


@compiled
def _trailing_idle_offers(lattice: Lattice, tail: int, row: int, column: int) -> tuple[int, bool]:
    """The same for one tail's offers at one vertex, of which the diagonal one comes last."""
    grow_arcs(lattice, tail, min(row + 1, lattice.last_row), column + 1)
    idle = 0
    for step, down, right in ((DIAGONAL, 1, 1), (DELETE, 1, 0), (INSERT, 0, 1)):
        head = vertex_at(lattice, row + down, column + right) if row + down <= lattice.last_row else NONE
        held = lattice.reach[head]
        if head != NONE and held.length and held.accepted & step:
            if held.keeps < held.length:
                return idle, False
            idle += 1
    return idle, True
