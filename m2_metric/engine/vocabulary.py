"""Turn predictions into token ids, without making a Python object for each token."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from .base.jit import NONE, Array, compiled, entry_point, unsigned
from .base.ragged import Ragged, starts_of
from .rules.sentence import same

_LAST_SPACE = 0x3000
_IS_SPACE = np.array([chr(code).isspace() for code in range(_LAST_SPACE + 2)])


class Vocabulary(NamedTuple):
    """The gold's distinct tokens in a hash table. Matches are checked letter by letter."""

    letters: Array  # each word, then a space
    starts: Array
    slots: Array  # word numbers


def index_words(words: Sequence[str]) -> Vocabulary:
    letters, starts = _joined(words)
    vocabulary = Vocabulary(letters, starts, np.full(4 << len(words).bit_length(), NONE, np.int32))
    _look_up(vocabulary, letters, starts, True, np.empty(len(words), np.int32), starts.copy())
    return vocabulary


def token_ids(vocabulary: Vocabulary, texts: Sequence[str]) -> Ragged:
    """Tokens that the gold lacks all get NONE: they are only ever compared with the gold's."""
    letters, starts = _joined(texts)
    ids = Ragged(np.empty(len(letters) // 2, np.int32), np.empty_like(starts))
    _look_up(vocabulary, letters, starts, False, *ids)
    return ids


def lowered_letters(texts: Sequence[str]) -> Ragged:
    """The letters of every token of the texts, lowered one by one as Python 2 does it."""
    lowered = " ".join([*texts, ""]).replace("Σ", "σ").replace("İ", "i").lower()
    codes = _code_points(lowered)
    is_letter = ~_IS_SPACE[np.minimum(codes, _LAST_SPACE + 1)]
    ends_token = ~is_letter[1:][is_letter[:-1]]
    return Ragged(codes[is_letter], np.append(0, np.flatnonzero(ends_token) + 1))


def _joined(texts: Sequence[str]) -> tuple[Array, Array]:
    lengths = np.fromiter(map(len, texts), np.int64, len(texts))
    return _code_points(" ".join([*texts, ""])), starts_of(lengths + 1)


def _code_points(text: str) -> Array:
    return np.frombuffer(text.encode("utf-32-le", "surrogatepass"), "<u4")


@entry_point
def _look_up(
    vocabulary: Vocabulary, letters: Array, starts: Array, add: bool, ids: Array, id_starts: Array
) -> None:
    count = 0
    for text in range(len(starts) - 1):
        id_starts[text] = count
        end = starts[text]
        while end < starts[text + 1]:
            start = end
            while not _IS_SPACE[min(letters[end], _LAST_SPACE + 1)]:
                end += 1
            if end > start:
                slot = slot_of(
                    vocabulary, hash_of(letters, start, end), letters, start, end - start
                )
                if add:
                    vocabulary.slots[slot] = count
                ids[count] = vocabulary.slots[slot]
                count += 1
            end += 1
    id_starts[-1] = count


@compiled
def hash_of(letters: Array, start: int, end: int) -> int:
    code = 0
    for place in range(start, end):
        code = code * 1_000_003 + letters[unsigned(place)]
    return code


@compiled
def slot_of(vocabulary: Vocabulary, code: int, letters: Array, start: int, length: int) -> int:
    """The slot that holds this token, or else the empty one where it belongs."""
    words, starts, slots = vocabulary
    slot = code * 0x2545F4914F6CDD1D >> 32
    while True:
        slot &= len(slots) - 1
        word = slots[slot]
        if word == NONE or (
            starts[word + 1] - starts[word] == length + 1
            and same(words, starts[word], letters, start, length)
        ):
            return slot
        slot += 1
