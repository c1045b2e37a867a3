"""Find a lightest path without building the arc list, where that is enough."""

from ..base.jit import Array, compiled
from ..base.workspace import Lattice
from ..rules.arcs import IDLE, find_arc
from ..rules.lattice import Window
from ..rules.sentence import Letters
from ..rules.weights import exact_weight, is_rewarded
from .lower_bound import find_lower_bounds
from .ties import is_ambiguous, sign_fits


@compiled
def find_path(
    lattice: Lattice,
    window: Window,
    edits: Array,
    fits: Array,
    letters: Letters,
    open_routes: Array,
) -> bool:
    """Point the cells' heads along a lightest path. Return False if a replay has to decide."""
    sign_fits(lattice, fits, edits, letters)
    find_lower_bounds(lattice, window, fits, letters, open_routes)
    if is_ambiguous(lattice.cells[window.start].count_signature):
        return False
    return _unattained_cell(lattice, window, fits) == window.end


@compiled
def _unattained_cell(lattice: Lattice, window: Window, fits: Array) -> int:
    """Follow the heads to the first cell whose bound no real arc attains, or to the end."""
    cells, tail = lattice.cells, window.start
    while tail != window.end:
        head = cells[tail].head
        if cells[tail].kind != IDLE:
            arc = find_arc(lattice, tail, head)
            weight = exact_weight(lattice, arc, is_rewarded(cells, fits, tail, head))
            if arc.length == 0 or weight + cells[head].weight != cells[tail].weight:
                break
        tail = head
    return tail
