"""Read M2 blocks in their usual form straight into arrays.

That form has an S line, then A lines that are sorted by annotator and span, and nothing else. The
scanner only marks any other block, which `inputs/m2_format.py` then reads and writes out again.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from ...inputs.m2_format import DELETION, UNCORRECTED
from ..base.jit import Array, compiled, entry_point, unsigned
from ..base.ragged import Ragged, same
from .vocabulary import Vocabulary, empty_vocabulary, is_space, joined, write_ids

GOLD_EDIT = np.dtype(
    [(name, "i4") for name in ("start", "end", "first_correction", "end_correction", "uncorrected")]
)
_NEVER_MATCHES = -2

_SHORTEST_A_LINE = len("A 0 0" + 5 * "|||" + "0")
_FIELDS = 6
_NOT_A_NUMBER = -(1 << 62)
_NOOP, _UNCORRECTED, _DELETION = (
    joined([text])[0][:-1] for text in ("noop", UNCORRECTED, DELETION)
)
_A, _S, _BAR, _SPACE, _LINE_FEED, _MINUS, _ZERO = map(ord, "AS| \n-0")
_SIZES = np.dtype([(name, "i8") for name in ("annotations", "edits", "corrections")])


class GoldArrays(NamedTuple):
    """An *annotation* is one annotator's part in one sentence."""

    sources: Ragged
    annotation_starts: Array  # per sentence
    edit_starts: Array  # per annotation
    edits: Array
    corrections: Ragged


class Scan(NamedTuple):
    gold: GoldArrays
    vocabulary: Vocabulary
    annotators: Array  # per annotation
    is_unusual: Array  # per block


def scan(blocks: Sequence[str]) -> Scan:
    letters, starts = joined(blocks)
    tokens, lines = len(letters) // 2 + 1, len(letters) // _SHORTEST_A_LINE + len(blocks)
    source_starts, annotation_starts = np.zeros((2, len(starts)), np.int64)
    ids, correction_ids = np.empty((2, tokens), np.int32)
    edit_starts, annotators = np.zeros((2, lines + 1), np.int64)
    edits, correction_starts = np.empty(lines, GOLD_EDIT), np.zeros(tokens, np.int64)
    gold = GoldArrays(
        Ragged(ids, source_starts),
        annotation_starts,
        edit_starts,
        edits,
        Ragged(correction_ids, correction_starts),
    )
    found = Scan(
        gold, empty_vocabulary(tokens, len(letters)), annotators, np.empty(len(blocks), bool)
    )
    sizes = np.zeros(1, _SIZES)
    _scan(letters, starts, found, sizes, np.empty(_FIELDS + 1, np.int64))

    annotations, edit_count, corrections = sizes.item()
    gold = GoldArrays(
        Ragged(ids[: source_starts[-1]], source_starts),
        annotation_starts,
        edit_starts[: annotations + 1],
        edits[:edit_count],
        Ragged(
            correction_ids[: correction_starts[corrections]], correction_starts[: corrections + 1]
        ),
    )
    return found._replace(gold=gold, annotators=annotators[:annotations])


@entry_point
def _scan(letters: Array, starts: Array, found: Scan, all_sizes: Array, fields: Array) -> None:
    gold, sizes = found.gold, all_sizes[0]
    ids, source_starts = gold.sources
    for block in range(len(starts) - 1):
        first, last = starts[block], starts[block + 1] - 1
        while last > first and is_space(letters[last - 1]):
            last -= 1
        end = _split_line(letters, first, last, fields)
        is_usual = letters[first] == _S and is_space(letters[first + 1])
        source = letters[first + 1 : end]
        source_starts[block + 1] = write_ids(
            found.vocabulary, source, True, ids, source_starts[block]
        )
        length = source_starts[block + 1] - source_starts[block]

        while end < last:
            end = _split_line(letters, end + 1, last, fields)
            is_new = sizes.annotations == gold.annotation_starts[block]
            is_usual &= fields[_FIELDS] == end + 3 and _read_line(
                letters, fields, length, is_new, found, sizes
            )
        if sizes.annotations == gold.annotation_starts[block]:
            sizes.annotations += 1  # Annotator 0 changes nothing.
            gold.edit_starts[sizes.annotations] = sizes.edits
        gold.annotation_starts[block + 1] = sizes.annotations
        found.is_unusual[block] = not is_usual


@compiled
def _split_line(letters: Array, place: int, last: int, fields: Array) -> int:
    """Note where each field starts, and where a seventh would. Return the end of the line."""
    fields[0], count = place, 1
    while place < last and letters[unsigned(place)] != _LINE_FEED:
        if letters[unsigned(place)] == _BAR == letters[place + 1] == letters[place + 2]:
            fields[min(count, _FIELDS)], count = place + 3, count + 1
            place += 2
        place += 1
    fields[_FIELDS] = place + 3 if count == _FIELDS else 0
    return place


@compiled
def _read_line(
    letters: Array, fields: Array, length: int, is_first: bool, found: Scan, sizes: Any
) -> bool:
    """Add an A line's edit. Return whether the line is in the usual form and order."""
    gold, middle = found.gold, fields[0] + 2
    while middle < fields[1] and letters[middle] != _SPACE:
        middle += 1
    start, end = (
        _number(letters[fields[0] + 2 : middle]),
        _number(letters[middle + 1 : fields[1] - 3]),
    )
    annotator = _number(letters[fields[5] : fields[6] - 3])
    if letters[fields[0]] != _A or letters[fields[0] + 1] != _SPACE:
        return False
    if min(start, end, annotator) == _NOT_A_NUMBER or 0 <= end < start:
        return False

    previous = found.annotators[sizes.annotations - 1]
    is_usual = is_first or annotator >= previous
    if is_first or annotator != previous:
        found.annotators[sizes.annotations] = annotator
        sizes.annotations += 1
    error_type = letters[fields[1] : fields[2] - 3]
    if 0 <= start <= end <= length and not _is(error_type, _NOOP):
        if sizes.edits > gold.edit_starts[sizes.annotations - 1]:
            before = gold.edits[sizes.edits - 1]
            follows = end > before.end or end == before.end == start  # Insertions may repeat.
            is_usual &= start > before.start or (start == before.start and follows)
        edit = gold.edits[sizes.edits]
        edit.start, edit.end, edit.uncorrected = start, end, _is(error_type, _UNCORRECTED)
        edit.first_correction = sizes.corrections
        is_usual &= _read_corrections(letters[fields[2] : fields[3] - 3], found, sizes)
        edit.end_correction = sizes.corrections
        sizes.edits += 1
    gold.edit_starts[sizes.annotations] = sizes.edits
    return is_usual


@compiled
def _read_corrections(field: Array, found: Scan, sizes: Any) -> bool:
    """Return whether each has single spaces between its tokens."""
    ids, starts = found.gold.corrections
    first, is_usual = 0, True
    while first <= len(field):
        end = first
        while end < len(field) and not (
            end + 1 < len(field) and field[end] == _BAR == field[end + 1]
        ):
            end += 1
        text, count = field[first:end], starts[sizes.corrections]
        if not _is(text, _DELETION):
            count = write_ids(found.vocabulary, text, True, ids, count)
        if not _has_single_spaces(text):
            ids[count - 1], is_usual = _NEVER_MATCHES, False  # The NUS scorer compares the text.
        sizes.corrections += 1
        starts[sizes.corrections], first = count, end + 2
    return is_usual


@compiled
def _has_single_spaces(text: Array) -> bool:
    """Whether nothing but one plain space stands between any two tokens."""
    token_end = 0
    for place in range(len(text)):
        if not is_space(text[place]):
            if 0 < token_end < place and (place > token_end + 1 or text[token_end] != _SPACE):
                return False
            token_end = place + 1
    return True


@compiled
def _number(text: Array) -> int:
    sign = -1 if len(text) > 1 and text[0] == _MINUS else 1
    number = 0
    for place in range(sign < 0, len(text)):
        if not 0 <= text[place] - _ZERO <= 9:
            return _NOT_A_NUMBER
        number = 10 * number + text[place] - _ZERO
    return sign * number if 0 < len(text) - (sign < 0) <= 18 else _NOT_A_NUMBER


@compiled
def _is(letters: Array, word: Array) -> bool:
    return len(letters) == len(word) and same(letters, 0, word, 0, len(word))
