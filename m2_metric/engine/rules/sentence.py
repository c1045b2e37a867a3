"""One sentence's tokens as the kernel sees them, and the comparisons made on them."""

from typing import Any, NamedTuple

from ..base.jit import NONE, Array, compiled
from ..base.ragged import Ragged, same
from ..base.workspace import Lattice
from .lattice import column_of


class Annotation(NamedTuple):
    """One annotator's gold edits, and the texts that they are to fit."""

    edits: Array
    corrections: Ragged  # token ids, which the edits point at
    source: Array
    hypothesis: Array


class Letters(NamedTuple):
    """Each token's lowered letters, for `ignore_whitespace_casing`. Empty without the option."""

    source: Ragged
    hypothesis: Ragged


@compiled
def spells(annotation: Annotation, correction: int, first_column: int, last_column: int) -> bool:
    """Whether the hypothesis tokens between these columns are this correction."""
    tokens, starts = annotation.corrections
    length = starts[correction + 1] - starts[correction]
    return length == last_column - first_column and same(
        tokens, starts[correction], annotation.hypothesis, first_column, length
    )


@compiled
def fitting_edit(
    lattice: Lattice, annotation: Annotation, fit: Any, lowest: int, highest: int, direction: int
) -> int:
    """The first gold edit within these limits, counting up (1) or down (-1), that the arc fits."""
    lowest, highest = max(lowest, fit.first_edit), min(highest, fit.last_edit)
    first = annotation.edits[fit.first_edit]
    column, last_column = column_of(lattice, fit.tail), column_of(lattice, fit.head)
    edit = lowest if direction > 0 else highest
    while lowest <= edit <= highest:
        gold = annotation.edits[edit]
        if gold.start == first.start and gold.end == first.end:
            for correction in range(gold.first_correction, gold.end_correction):
                if spells(annotation, correction, column, last_column):
                    return edit
        edit += direction
    return NONE


@compiled
def changed_tokens(lattice: Lattice, annotation: Annotation, tail: int, head: int) -> int:
    """The longer side of an edit, less the tokens that both sides start or end with."""
    source, hypothesis = annotation.source, annotation.hypothesis
    row, column = lattice.cells[tail].row, column_of(lattice, tail)
    last_row, last_column = lattice.cells[head].row - 1, column_of(lattice, head) - 1
    while row <= last_row and column <= last_column:
        if source[row] == hypothesis[column]:
            row, column = row + 1, column + 1
        elif source[last_row] == hypothesis[last_column]:
            last_row, last_column = last_row - 1, last_column - 1
        else:
            break
    return 1 + max(last_row - row, last_column - column, 0)


@compiled
def is_cosmetic(lattice: Lattice, letters: Letters, tail: int, head: int) -> bool:
    """Whether rule 8 drops the edit between these vertices for changing only spaces and case."""
    source, hypothesis = letters
    if len(source.starts) == 0:
        return False
    row, column = lattice.cells[tail].row, column_of(lattice, tail)
    last_row, last_column = lattice.cells[head].row, column_of(lattice, head)
    length = source.starts[last_row] - source.starts[row]
    return length == hypothesis.starts[last_column] - hypothesis.starts[column] and same(
        source.values, source.starts[row], hypothesis.values, hypothesis.starts[column], length
    )
