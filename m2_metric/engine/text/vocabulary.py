"""Turn text into token ids, without making a Python object for each token."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ..base.jit import NONE, Array, compiled, entry_point, unsigned
from ..base.ragged import Ragged, starts_of

_SPACE, _LAST_SPACE = ord(" "), 0x3000
_IS_SPACE = np.array([chr(code).isspace() for code in range(_LAST_SPACE + 2)])


class Vocabulary(NamedTuple):
    """Distinct tokens in a hash table. Matches are checked letter by letter."""

    letters: Array  # each word, then a space
    starts: Array
    slots: Array  # word numbers
    size: Array  # one number

    def words(self) -> list[str]:
        text = self.letters[: self.starts[self.size[0]]].tobytes()
        return text.decode("utf-32-le", "surrogatepass").split()


def empty_vocabulary(words: int, letters: int) -> Vocabulary:
    """Capacity for this many words, with this many letters and spaces."""
    slots = np.full(1 << words.bit_length(), NONE, np.int32)
    starts, size = np.zeros(words + 1, np.int64), np.zeros(1, np.int64)
    return Vocabulary(np.empty(letters, np.uint32), starts, slots, size)


def index_words(words: Sequence[str]) -> Vocabulary:
    letters, starts = joined(words)
    vocabulary = empty_vocabulary(4 * len(words), len(letters))  # Mostly empty, it is quicker.
    _look_up(vocabulary, letters, starts, True, np.empty(len(words), np.int32), starts.copy())
    return vocabulary


def token_ids(vocabulary: Vocabulary, texts: Sequence[str]) -> Ragged:
    """Tokens that the gold lacks all get NONE: they are only ever compared with the gold's."""
    letters, starts = joined(texts)
    ids = Ragged(np.empty(len(letters) // 2, np.int32), np.empty_like(starts))
    _look_up(vocabulary, letters, starts, False, *ids)
    return ids


def lowered_letters(texts: Sequence[str]) -> Ragged:
    """The letters of every token of the texts, lowered one by one as Python 2 does it."""
    lowered = " ".join([*texts, ""]).replace("Σ", "σ").replace("İ", "i").lower()
    codes = _code_points(lowered)
    is_letter = ~_IS_SPACE.take(codes, mode="clip")
    ends_token = ~is_letter[1:][is_letter[:-1]]
    return Ragged(codes[is_letter], np.append(0, np.flatnonzero(ends_token) + 1))


def joined(texts: Sequence[str]) -> tuple[Array, Array]:
    """The letters of the texts, with a line feed after each, and where each text starts."""
    lengths = np.fromiter(map(len, texts), np.int64, len(texts))
    return _code_points("\n".join([*texts, ""])), starts_of(lengths + 1)


def _code_points(text: str) -> Array:
    return np.frombuffer(text.encode("utf-32-le", "surrogatepass"), "<u4")


@entry_point
def _look_up(
    vocabulary: Vocabulary, letters: Array, starts: Array, add: bool, ids: Array, id_starts: Array
) -> None:
    id_starts[0] = 0
    for text in range(len(starts) - 1):
        own = letters[starts[text] : starts[text + 1]]
        id_starts[text + 1] = write_ids(vocabulary, own, add, ids, id_starts[text])


@compiled
def is_space(letter: int) -> bool:
    return _IS_SPACE[unsigned(min(letter, _LAST_SPACE + 1))]


@compiled
def write_ids(vocabulary: Vocabulary, letters: Array, add: bool, ids: Array, count: int) -> int:
    """Write the tokens' ids from `count` on, and return the new count."""
    end = 0
    while end < len(letters):
        start, code = end, 0
        while end < len(letters) and not is_space(letters[unsigned(end)]):
            code, end = next_hash(code, letters[unsigned(end)]), end + 1
        if end > start:
            slot = slot_of(vocabulary, code, letters[start:end])
            if add and vocabulary.slots[slot] == NONE:
                vocabulary.slots[slot] = _append(vocabulary, letters[start:end])
            ids[count] = vocabulary.slots[slot]
            count += 1
        end += 1
    return count


@compiled
def next_hash(code: int, letter: int) -> int:
    return code * 1_000_003 + letter


@compiled
def slot_of(vocabulary: Vocabulary, code: int, token: Array) -> int:
    """The slot that holds this token, or else the empty one where it belongs."""
    letters, starts, slots, _ = vocabulary
    slot = code * 0x2545F4914F6CDD1D >> 32
    while True:
        slot &= len(slots) - 1
        word = slots[slot]
        if word == NONE:
            return slot
        if starts[word + 1] - starts[word] == len(token) + 1:
            same = 0
            while same < len(token) and letters[unsigned(starts[word] + same)] == token[same]:
                same += 1
            if same == len(token):
                return slot
        slot += 1


@compiled
def _append(vocabulary: Vocabulary, token: Array) -> int:
    letters, starts, _, size = vocabulary
    word = size[0]
    for place in range(len(token)):
        letters[starts[word] + place] = token[place]
    letters[starts[word] + len(token)] = _SPACE
    starts[word + 1], size[0] = starts[word] + len(token) + 1, word + 1
    return word
