"""Turn the lower bound into a path that is real and lightest in exact arithmetic."""

from ..base.jit import NONE, Array, compiled
from ..base.workspace import Lattice, Workspace
from ..rules.arcs import IDLE, find_arc, grow_arcs, grown_arc
from ..rules.fits import STEP, exact_weight, is_rewarded, lightest_shortcut, may_weigh_at_most
from ..rules.lattice import DIAGONAL, KEEP, head_of
from ..rules.sentence import Letters
from .lower_bound import bound_weights
from .suspects import mark_contenders, sweep_contenders, treat_neighbours
from .ties import is_ambiguous


@compiled
def find_path(lattice: Lattice, fits: Array, letters: Letters, space: Workspace) -> bool:
    """Point the cells' heads along a lightest path. Return False if a replay has to decide."""
    bound_weights(lattice, fits, letters, space.columns, False)
    if lattice.replayable and is_ambiguous(lattice.cells[lattice.start].tally):
        return False
    flaw = _next_flaw(lattice, fits, lattice.start)
    if flaw != NONE and not lattice.replayable:
        _refine(lattice, fits, letters, space, flaw)
        return True
    return flaw == NONE


@compiled
def weigh_lightest_paths(lattice: Lattice, fits: Array, letters: Letters, space: Workspace) -> None:
    """Make the weights exact along every lightest path, as they are once one attains the bound."""
    bound_weights(lattice, fits, letters, space.columns, False)
    if _next_flaw(lattice, fits, 0) != NONE:
        for cell in range(lattice.end, -1, -1):
            _settle(lattice, fits, cell)


@compiled
def _refine(lattice: Lattice, fits: Array, letters: Letters, space: Workspace, flaw: int) -> None:
    """Raise bounds that prove too low and pass again, until a real path attains the bound.

    Two remedies share an effort that doubles each round. Treating a flaw's neighbours helps where
    many tails fail at one head. Sweeping all contenders, from the end backwards, helps where edits
    fail all over the lattice.
    """
    mark_contenders(lattice, fits, space.prospects)
    neighbours, unswept = 4, lattice.end
    while flaw != NONE:
        work = 0
        while flaw != NONE:
            unreached = lattice.cells[flaw].head
            _settle(lattice, fits, flaw)
            onward = lattice.cells[flaw].head
            if unreached != NONE:
                work += treat_neighbours(lattice, space, flaw, unreached, neighbours)
            flaw = _next_flaw(lattice, fits, onward)
        unswept = sweep_contenders(lattice, space, unswept, work + lattice.end * neighbours // 16)
        bound_weights(lattice, fits, letters, space.columns, True)
        flaw, neighbours = _next_flaw(lattice, fits, 0), min(2 * neighbours, lattice.end)


@compiled
def _next_flaw(lattice: Lattice, fits: Array, tail: int) -> int:
    """Follow the heads to the first cell whose bound no real arc attains. NONE if all are real."""
    while tail != lattice.end:
        cell = lattice.cells[tail]
        head, bound = cell.head, cell.weight
        if head == NONE or not _attains_bound(lattice, fits, tail):
            _settle(lattice, fits, tail)
            if cell.weight > bound:
                cell.head, cell.weight = head, bound
                return tail
        tail = cell.head
    return NONE


@compiled
def _attains_bound(lattice: Lattice, fits: Array, tail: int) -> bool:
    cell = lattice.cells[tail]
    gap = cell.weight - lattice.cells[cell.head].weight
    if gap == STEP and lattice.steps[tail] & KEEP and cell.head == head_of(lattice, tail, DIAGONAL):
        cell.kind = IDLE
        return True
    arc = find_arc(lattice, tail, cell.head)
    cell.kind = arc.kind
    return arc.length > 0 and exact_weight(lattice, arc, is_rewarded(lattice, fits, arc)) == gap


@compiled
def _settle(lattice: Lattice, fits: Array, tail: int) -> None:
    """Give a cell its best real arc, given the weights after it."""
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
                cell.weight = weight + lattice.cells[head].weight
                cell.head, cell.kind = head, arc.kind
