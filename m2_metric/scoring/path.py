"""Turn the lower bound into a path that is real and lightest in exact arithmetic."""

from .arcs import IDLE, find_arc, grow_arcs, grown_arc
from .bound import bound_weights
from .fits import STEP, exact_weight, is_rewarded, lightest_shortcut, may_weigh_at_most
from .floors import raise_floors
from .jit import NONE, Array, compiled
from .lattice import KEEP
from .sentence import Letters
from .workspace import Lattice, Workspace


@compiled
def refine_path(lattice: Lattice, fits: Array, letters: Letters, space: Workspace) -> None:
    """Raise bounds that prove too low and pass again, until a real path attains the bound.

    Nearly always the first path is real. If not, two remedies get more effort each round.
    Treating a failed cell's neighbours helps where many tails fail at one head. Settling every
    cell, from the end backwards, helps where edits fail all over the lattice.
    """
    rounds, neighbours, exact_from = 0, 0, lattice.end
    while not confirm_path(lattice, fits, space, neighbours):
        budget = rounds * lattice.end // 2
        while budget > 0 and exact_from > 0:
            exact_from -= 1
            budget -= settle(lattice, fits, exact_from)
        bound_weights(lattice, fits, letters, space.columns, True)
        rounds, neighbours = rounds + 1, min(2 * neighbours + 8, lattice.end)


@compiled
def confirm_path(lattice: Lattice, fits: Array, space: Workspace, neighbours: int) -> bool:
    """Follow the heads from the first cell, and say whether real arcs attain its bound.

    A cell on the way whose bound is too low gets a higher one, and so may its `neighbours`.
    """
    confirmed = True
    tail = 0
    while tail != lattice.end:
        cell = lattice.cells[tail]
        head, bound = cell.head, cell.weight
        onward = head
        if head == NONE or not _attains_bound(lattice, fits, tail):
            settle(lattice, fits, tail)
            onward = cell.head
            if cell.weight > bound and neighbours and head != NONE:
                raise_floors(lattice, space, tail, head, neighbours)
            confirmed &= cell.weight == bound
        tail = onward
    return confirmed


@compiled
def _attains_bound(lattice: Lattice, fits: Array, tail: int) -> bool:
    cell, rows = lattice.cells[tail], lattice.rows
    gap = cell.weight - lattice.cells[cell.head].weight
    diagonal = tail - rows[cell.row].offset + rows[cell.row + 1].offset + 1
    if gap == STEP and lattice.steps[tail] & KEEP and cell.head == diagonal:
        cell.kind = IDLE
        return True
    arc = find_arc(lattice, tail, cell.head)
    cell.kind = arc.kind
    return arc.length > 0 and exact_weight(lattice, arc, is_rewarded(lattice, fits, arc)) == gap


@compiled
def settle(lattice: Lattice, fits: Array, tail: int) -> int:
    """Give a cell its best real arc, given the weights after it. Return how many it has."""
    cell = lattice.cells[tail]
    count = grow_arcs(lattice, tail, lattice.last_row, 1 << 30)
    if count:
        cell.weight = lightest_shortcut(lattice, fits, tail)
    for index in range(count):
        head = lattice.heads[index]
        gap = cell.weight - lattice.cells[head].weight
        if may_weigh_at_most(lattice.reach[head].length, gap):
            arc = grown_arc(lattice, tail, head)
            weight = exact_weight(lattice, arc, is_rewarded(lattice, fits, arc))
            if weight <= gap:  # Among equals, the furthest head leaves least in doubt.
                cell.weight, cell.head, cell.kind = (
                    weight + lattice.cells[head].weight,
                    head,
                    arc.kind,
                )
    return count
