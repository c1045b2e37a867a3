"""One sentence's tokens as the kernel sees them, and the comparisons made on them."""

from typing import NamedTuple

from ..base.jit import Array, compiled
from ..base.ragged import Ragged
from ..base.workspace import Lattice
from .lattice import column_of


class Annotation(NamedTuple):
    """One annotator's gold edits, and the hypothesis that they are to fit."""

    edits: Array
    corrections: Ragged  # token ids, which the edits point at
    hypothesis: Array


class Letters(NamedTuple):
    """Each token's lowered letters, for `ignore_whitespace_casing`. Empty without the option."""

    source: Ragged
    hypothesis: Ragged


@compiled
def same(left: Array, left_start: int, right: Array, right_start: int, length: int) -> bool:
    for index in range(length):  # noqa: SIM110 - Numba has no generator expressions
        if left[left_start + index] != right[right_start + index]:
            return False
    return True


@compiled
def spells(annotation: Annotation, correction: int, first_column: int, last_column: int) -> bool:
    """Whether the hypothesis tokens between these columns are this correction."""
    tokens, starts = annotation.corrections
    length = starts[correction + 1] - starts[correction]
    return length == last_column - first_column and same(
        tokens, starts[correction], annotation.hypothesis, first_column, length
    )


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
