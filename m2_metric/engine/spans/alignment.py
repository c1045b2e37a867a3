"""Align a hypothesis with its source, pairing words that look alike."""

from typing import Any, NamedTuple

import numpy as np

from ..base.jit import Array, compiled, unsigned
from ..base.workspace import OutOfCapacityError
from .words import ALPHABET, CONTENT, MARK, WORD, Text, likeness, set_places

# A move above SUBSTITUTE reorders several tokens: REORDER + k stands for k of them.
KEEP, INSERT, DELETE, SUBSTITUTE, REORDER = range(5)
_LONGEST_REORDERING = 7

# Costs are in hundredths of an insertion or deletion.
_GAP = 100
_OTHER_WORD = 50  # not a form of the same word
_OTHER_KIND = 49  # so that a substitution always beats a deletion and an insertion
_UNKNOWN_KIND = 12  # Two content words may well be different parts of speech.
_SAME_WORD_LIKENESS = 70
_FAR = 1 << 40

MOVE = np.dtype([(name, "i8") for name in ("kind", "row", "column", "gap")])


class SpanWorkspace(NamedTuple):
    capacity: Array
    table: Array  # the best move into each cell of the band
    costs: Array  # the last few rows
    places: Array
    words: Array
    moves: Array


def allocate_for_spans(tokens: int, capacity: Array) -> SpanWorkspace:
    return SpanWorkspace(
        capacity=capacity,
        table=np.empty(capacity["table"][0], np.uint8),
        costs=np.empty((_LONGEST_REORDERING + 1, tokens + 1), np.int64),
        places=np.zeros(ALPHABET, np.int64),
        words=np.empty(tokens + 2, WORD),
        moves=np.empty(tokens + 1, MOVE),
    )


@compiled
def align(source: Text, hypothesis: Text, workspace: SpanWorkspace) -> int:
    """Write the cheapest moves at the end of `workspace.moves`. Return where they start.

    A last one, a keep, marks the end of both texts.
    """
    n, m = len(source.words) - 1, len(hypothesis.words) - 1
    # An alignment that strays `slack` diagonals pays for twice as many gaps, so a band is enough.
    slack = 2 + abs(m - n)
    while True:
        low, high = min(0, m - n) - slack, max(0, m - n) + slack
        width = min(m, high - low) + 1
        if (n + 1) * width > len(workspace.table):
            workspace.capacity[0].table = (n + 1) * width
            raise OutOfCapacityError
        cost = _fill_table(source, hypothesis, low, high, width, workspace)
        needed = min((cost // _GAP - abs(m - n)) // 2, n, m)
        if needed <= slack:
            break
        slack = min(8 * slack, needed)

    first, row, column, kind = len(workspace.moves), n, m, KEEP
    while True:
        first -= 1
        move = workspace.moves[first]
        move.kind, move.row, move.column = kind, row, column
        if row == 0 and column == 0:
            return first
        kind = workspace.table[row * width + column - max(0, row + low)]
        length = max(1, kind - REORDER)
        row, column = row - length * (kind != INSERT), column - length * (kind != DELETE)


@compiled
def _fill_table(
    source: Text, hypothesis: Text, low: int, high: int, width: int, workspace: SpanWorkspace
) -> int:
    """Return the cost of the cheapest alignment within these diagonals."""
    n, m = len(source.words) - 1, len(hypothesis.words) - 1
    _, table, costs, places, _, _ = workspace
    for column in range(min(m, high) + 1):
        costs[0, column], table[column] = _GAP * column, INSERT
    costs[0, min(m, high) + 1] = _FAR
    for row in range(1, n + 1):
        word, here, above = (
            source.words[row - 1],
            costs[row % len(costs)],
            costs[(row - 1) % len(costs)],
        )
        first, last = max(0, row + low), min(m, row + high)
        set_places(places, source.letters, word, True)
        cost = _FAR
        for column in range(first, last + 1):
            inserted, cost, kind = cost + _GAP, above[unsigned(column)] + _GAP, DELETE
            if inserted <= cost:
                cost, kind = inserted, INSERT
            if column:
                other, diagonal = (
                    hypothesis.words[unsigned(column - 1)],
                    above[unsigned(column - 1)],
                )
                if word.id == other.id:
                    cost, kind = diagonal, KEEP
                elif diagonal <= cost:
                    substituted = diagonal + _substitution(places, word, hypothesis.letters, other)
                    if substituted <= cost:
                        cost, kind = substituted, SUBSTITUTE
                if kind != KEEP:
                    reordered, length = _reordering(
                        source.words, hypothesis.words, costs, row, column
                    )
                    if reordered <= cost:
                        cost, kind = reordered, REORDER + length
            here[unsigned(column)], table[unsigned(row * width + column - first)] = cost, kind
        here[last + 1] = _FAR
        set_places(places, source.letters, word, False)
    return costs[n % len(costs), m]


@compiled
def _substitution(places: Array, word: Any, letters: Array, other: Any) -> int:
    if word.hash == other.hash:  # Only the case differs.
        return 0
    alike = likeness(places, word, letters, other)
    if word.kind != other.kind:
        is_typo = alike >= _SAME_WORD_LIKENESS and MARK not in (word.kind, other.kind)
        return 100 - alike + _OTHER_WORD + (_UNKNOWN_KIND if is_typo else _OTHER_KIND)
    if word.kind != CONTENT:
        return 100 - alike + _OTHER_WORD
    return 100 - alike + _UNKNOWN_KIND + (0 if alike >= _SAME_WORD_LIKENESS else _OTHER_WORD)


@compiled
def _reordering(
    source: Array, hypothesis: Array, costs: Array, row: int, column: int
) -> tuple[int, int]:
    """The cost through the shortest run that ends here with the same words, and its length."""
    difference = source[unsigned(row)].hash_before - hypothesis[unsigned(column)].hash_before
    for length in range(2, min(row, column, _LONGEST_REORDERING) + 1):
        word, other = source[unsigned(row - length)], hypothesis[unsigned(column - length)]
        if word.hash == other.hash:  # A reordering does not reach across a word that stays.
            break
        if word.hash_before - other.hash_before == difference:
            return costs[(row - length) % len(costs), column - length] + _GAP * (length - 1), length
    return _FAR, 0
