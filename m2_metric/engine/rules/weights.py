"""Rule 5: what an arc weighs."""

from ..base.jit import NONE, Array, compiled
from ..base.workspace import Lattice
from .arcs import IDLE, Arc, span_of
from .fits import fit_between
from .insertions import entry_key

# Exact weights count thousandths, so that a tax is 1.
STEP = 1000
REWARD = -(1 << 32)  # like -E, it outweighs any path
NO_ROUTE = 1 << 61


@compiled
def is_rewarded(cells: Array, fits: Array, tail: int, head: int) -> bool:
    index = fit_between(cells, fits, tail, head)
    return index != NONE and fits[index].rewarded


@compiled
def count_taxes(lattice: Lattice, arc: Arc, rewarded: bool) -> int:
    """The taxes that an arc bears. A reward wipes out those that came before it."""
    start, end = span_of(lattice, arc.tail, arc.head, arc.kind)
    if start != end:
        return 0 if rewarded or arc.kind == IDLE else arc.multiplicity
    key, position = entry_key(arc.tail, arc.head), lattice.rows[start]
    retaxed = min(key + arc.multiplicity, position.retaxed_to) - max(key, position.retaxed_from)
    return arc.multiplicity - rewarded + max(0, retaxed)


@compiled
def exact_weight(lattice: Lattice, arc: Arc, rewarded: bool) -> int:
    return (REWARD if rewarded else STEP * arc.length) + count_taxes(lattice, arc, rewarded)
