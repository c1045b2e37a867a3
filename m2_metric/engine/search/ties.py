"""Count signatures tell whether all of the lightest paths earn the same counts.

A route's signature is a sum of the units below. Two routes of equal weight and equal signature earn
equal counts under rule 8. Where tied routes differ in signature, or their counts are hard to
foresee, it turns AMBIGUOUS, and only a replay of the NUS scorer's search can decide.
"""

from typing import Any

from ..base.jit import NONE, Array, compiled
from ..base.ragged import same
from ..base.workspace import Lattice
from ..rules.arcs import IDLE, stored_arc
from ..rules.lattice import Window, column_of, is_forced_keep, vertex_at
from ..rules.sentence import Letters, is_cosmetic
from ..rules.weights import STEP, count_taxes

INSERTED = 1  # the route takes a fitting insertion before it leaves this row
EXTRA_TAX = 2  # a tax beyond the one that each proposed edit is taken to pay
CORRECT = 1 << 16
_FIRST_IDENTITY = 1 << 32  # Above this, each bit says that one particular fit is on the route.
_IDENTITIES = 28
AMBIGUOUS = -(1 << 62)


@compiled
def is_ambiguous(signature: int) -> bool:
    return signature < AMBIGUOUS // 2


@compiled
def sign_fits(lattice: Lattice, fits: Array, edits: Array, letters: Letters) -> None:
    """Work out what each fit adds to the signature of a route that takes it."""
    # Credit follows the gold's order. Where a path need not, it matters which fits it takes.
    disordered = False
    for edit in range(1, len(edits)):
        before, after = edits[edit - 1], edits[edit]
        disordered |= (after.start, after.end) < (before.start, before.end)
    for index in range(len(fits)):
        disordered |= lattice.cells[fits[index].tail].row != edits[fits[index].first_edit].start

    for index in range(len(fits)):
        fit = fits[index]
        fit.count_signature = EXTRA_TAX * count_taxes(lattice, stored_arc(fit), fit.rewarded)
        if fit.kind != IDLE and not is_cosmetic(lattice, letters, fit.tail, fit.head):
            identity = 2 * fit.first_edit + (lattice.cells[fit.tail].row == 0)
            if disordered and identity >= _IDENTITIES:
                fit.count_signature = AMBIGUOUS
            else:
                fit.count_signature += (
                    CORRECT - EXTRA_TAX + (_FIRST_IDENTITY << identity if disordered else 0)
                )
        if fit.first_edit != fit.last_edit:
            fit.count_signature = AMBIGUOUS


@compiled
def signature_through(lattice: Lattice, fit: Any) -> int:
    """The signature of the route that takes this fit and then the lightest way on."""
    onward = lattice.cells[fit.head]
    inserts = onward.row == lattice.cells[fit.tail].row
    # Gold that inserts `x` and then `y` credits only one of them if the hypothesis has `y x`.
    if fit.count_signature == AMBIGUOUS or (inserts and onward.count_signature & INSERTED):
        return AMBIGUOUS
    return (onward.count_signature & ~INSERTED | inserts) + fit.count_signature


@compiled
def may_open_cosmetic_edit(lattice: Lattice, window: Window, letters: Letters, tail: int) -> bool:
    """Whether an edit that changes only spaces and case could be a lightest way on from here."""
    source, hypothesis = letters
    row, column = lattice.cells[tail].row, column_of(lattice, tail)
    weight = lattice.cells[tail].weight
    shift = hypothesis.starts[column] - source.starts[row]
    last_column, forced_keeps = column, 0
    for last_row in range(row + 1, lattice.cells[window.end].row + 1):
        forced_keeps += is_forced_keep(lattice, last_row - 1)
        start, end = source.starts[last_row - 1], source.starts[last_row]
        if forced_keeps > lattice.max_keeps or end + shift > hypothesis.starts[-1]:
            return False
        if not same(source.values, start, hypothesis.values, start + shift, end - start):
            return False
        while hypothesis.starts[last_column] < end + shift:
            last_column += 1
        head = vertex_at(lattice, last_row, last_column)
        if head != NONE and hypothesis.starts[last_column] == end + shift:
            shortest = max(last_row - row, last_column - column)
            if STEP * shortest + lattice.cells[head].weight < weight:
                return True
    return False
