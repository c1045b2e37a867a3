"""Turn the lower bound into a path that is real and lightest in exact arithmetic."""

from .arcs import IDLE, find_arc, grow_arcs, grown_arc
from .fits import STEP, exact_weight, is_rewarded
from .jit import Array, compiled
from .lattice import KEEP, column_of
from .workspace import Lattice


@compiled
def confirm_path(lattice: Lattice, fits: Array) -> bool:
    """Follow the heads from the first cell, and say whether real arcs attain its bound.

    Each cell on the way whose bound proves too low gets a higher one, for the next pass.
    """
    confirmed = True
    tail = 0
    while tail != lattice.end:
        cell = lattice.cells[tail]
        head, bound = cell.head, cell.weight
        onward = lattice.cells[head]
        keeps_one = lattice.steps[tail] & KEEP and onward.row == cell.row + 1
        if keeps_one and column_of(lattice, head) == column_of(lattice, tail) + 1 and bound == STEP + onward.weight:
            cell.kind = IDLE
        else:
            arc = find_arc(lattice, tail, head)
            cell.kind = arc.kind
            weight = exact_weight(lattice, arc, is_rewarded(lattice, fits, arc))
            if arc.length == 0 or weight + onward.weight != bound:
                settle(lattice, fits, tail)
                confirmed &= cell.weight == bound
        tail = cell.head
    return confirmed


@compiled
def settle(lattice: Lattice, fits: Array, tail: int) -> None:
    """Give a cell the weight of its best real arc, given the weights of the cells after it."""
    cell = lattice.cells[tail]
    for index in range(grow_arcs(lattice, tail, lattice.last_row, 1 << 30)):
        arc = grown_arc(lattice, tail, lattice.heads[index])
        weight = exact_weight(lattice, arc, is_rewarded(lattice, fits, arc))
        weight += lattice.cells[arc.head].weight
        if index == 0 or weight < cell.weight:
            cell.weight, cell.head, cell.kind = weight, arc.head, arc.kind
