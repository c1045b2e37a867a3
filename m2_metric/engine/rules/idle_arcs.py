"""Rule 3 for a single idle arc, without building the arc list."""

from ..base.jit import NONE, Array, compiled
from ..base.workspace import Lattice
from .arcs import grow_arcs
from .lattice import DELETE, DIAGONAL, INSERT, KEEP, column_of, vertex_at

_TOO_MANY = 1 << 29


@compiled
def is_spared(lattice: Lattice, tail: int, head: int, fewest_keeps: Array) -> bool:
    """Whether this long idle arc survives: an odd number of idle entries stands right before it.

    With `a b c` kept, the entry for `b c` follows that for `a b`, which is deleted, so it survives.
    This reads the arc list backwards from the arc's own entry, which usually takes a step or two.
    """
    via = vertex_at(lattice, lattice.cells[head].row - 1, column_of(lattice, head) - 1)
    # The count includes the arc's own entry.
    idle_entries, unbroken = _trailing_idle_entries(lattice, via, tail, fewest_keeps)
    if unbroken:
        idle_entries += _idle_run_before(lattice, via, fewest_keeps)
    return idle_entries % 2 == 0


@compiled
def _idle_run_before(lattice: Lattice, via: int, fewest_keeps: Array) -> int:
    """The parity of the run of idle entries that ends where the offers at `via` begin."""
    cells = lattice.cells
    earlier, idle_entries, unbroken = via, 0, True
    while unbroken and earlier and cells[earlier].idle_before == NONE:
        earlier -= 1
        if lattice.steps[earlier]:
            idle, unbroken = _trailing_idle_entries(lattice, earlier, earlier, fewest_keeps)
            idle_entries += idle
    if unbroken and earlier:
        idle_entries += cells[earlier].idle_before
    cells[via].idle_before = idle_entries % 2
    return idle_entries % 2


@compiled
def _trailing_idle_entries(
    lattice: Lattice, via: int, last_tail: int, below: Array
) -> tuple[int, bool]:
    """Count back the idle offers accepted at `via`, and say whether there were no others."""
    via_row, via_column = lattice.cells[via].row, column_of(lattice, via)
    must_keep = lattice.steps[via] & (INSERT | DELETE | KEEP) == KEEP
    budget = lattice.max_keeps - must_keep
    idle_entries = 0
    first, last = via_column + 1, via_column  # the columns of the row below that can reach `via`
    for row in range(via_row, -1, -1):
        bounds = lattice.rows[row]
        column, first_below, last_below = min(bounds.last, last), first, last
        diagonal = below[column + 1] if first <= column + 1 <= last else _TOO_MANY
        right, last = _TOO_MANY, NONE
        while column >= bounds.first and (column >= first_below - 1 or right <= budget):
            tail = bounds.offset + column
            down = below[column] if first_below <= column <= last_below else _TOO_MANY
            # The fewest keeps from here to `via` rule out most tails without growing their arcs.
            keeps = 0 if tail == via else _fewest_keeps(lattice.steps[tail], right, down, diagonal)
            below[column], right, diagonal = keeps, keeps, down
            if keeps <= budget:
                first, last = column, max(last, column)
            if keeps <= budget and tail <= last_tail and tail != via:
                if must_keep and keeps == via_row - row == via_column - column:
                    idle, unbroken = 1, True  # Only keeps lead to `via`, and only a keep leads on.
                else:
                    idle, unbroken = _trailing_idle_offers(lattice, tail, via_row, via_column)
                idle_entries += idle
                if not unbroken:
                    return idle_entries, False
            column -= 1
        if last == NONE:
            break
    return idle_entries, True


@compiled
def _fewest_keeps(steps: int, right: int, down: int, diagonal: int) -> int:
    return min(
        right if steps & INSERT else _TOO_MANY,
        down if steps & DELETE else _TOO_MANY,
        diagonal + (steps & KEEP != 0) if steps & DIAGONAL else _TOO_MANY,
    )


@compiled
def _trailing_idle_offers(lattice: Lattice, tail: int, row: int, column: int) -> tuple[int, bool]:
    """The same for one tail's offers at one vertex, of which the diagonal one comes last."""
    grow_arcs(lattice, tail, min(row + 1, lattice.last_row), column + 1)
    idle = 0
    for step, down, right in ((DIAGONAL, 1, 1), (DELETE, 1, 0), (INSERT, 0, 1)):
        head = (
            vertex_at(lattice, row + down, column + right)
            if row + down <= lattice.last_row
            else NONE
        )
        held = lattice.reach[head]
        if head != NONE and held.length and held.accepted & step:
            if held.keeps < held.length:
                return idle, False
            idle += 1
    return idle, True
