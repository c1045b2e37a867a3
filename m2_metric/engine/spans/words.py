"""All that the edit extractor knows about a token: its spelling, and a rough class."""

import functools
import unicodedata
from typing import Any, NamedTuple

import numpy as np

from ..base.jit import NONE, Array, compiled, unsigned
from ..base.ragged import Ragged
from ..text.vocabulary import Vocabulary, index_words, next_hash, slot_of

CONTENT, MARK, AUXILIARY, DETERMINER, PREPOSITION, PRONOUN, POSSESSIVE = range(7)
_ENGLISH = {
    AUXILIARY: "am are is was were be been being 'm 're have has had having 've do does did "
    "will would 'll 'd can could ca may might must shall should to not n't",
    DETERMINER: "a an the this these those some any no every each another all",
    PREPOSITION: "of in on at for with by from about as into during than and but or if because",
    PRONOUN: "i you he she it we they me him her us them my your his its our their "
    "that which who what there",
    POSSESSIVE: "'s '",
}

# Letters are taken modulo this, so that tables can stay small.
ALPHABET = 1 << 16
_LETTERS_COMPARED = 62  # They are the bits of one number.

WORD = np.dtype([(name, "i8") for name in ("id", "start", "end", "hash", "hash_before", "kind")])


class Lexicon(NamedTuple):
    function_words: Vocabulary
    kinds: Array
    is_mark: Array  # by letter


class Text(NamedTuple):
    words: Array  # and one more, which holds the sum of all their hashes
    letters: Array  # lowered


@functools.cache
def lexicon() -> Lexicon:
    kinds = {word: kind for kind, words in _ENGLISH.items() for word in words.split()}
    is_mark = [unicodedata.category(chr(code))[0] in "PS" for code in range(ALPHABET)]
    return Lexicon(index_words(list(kinds)), np.array(list(kinds.values())), np.array(is_mark))


@compiled
def describe(ids: Array, letters: Ragged, first: int, lexicon: Lexicon, words: Array) -> None:
    """Fill in `words` for the tokens from `first` on."""
    total = 0
    for index in range(len(words) - 1):
        word = words[index]
        start, end = letters.starts[first + index], letters.starts[first + index + 1]
        code = 0
        for place in range(start, end):
            code = next_hash(code, letters.values[place])
        slot = slot_of(lexicon.function_words, code, letters.values[start:end])
        known = lexicon.function_words.slots[slot]
        word.kind = MARK if known == NONE else lexicon.kinds[known]
        for place in range(start, end):
            if known == NONE and not lexicon.is_mark[letters.values[place] % ALPHABET]:
                word.kind = CONTENT
        word.id, word.start, word.end = ids[first + index], start, end
        word.hash = (code ^ code >> 29) * 0x2545F4914F6CDD1D  # so that sums do not collide
        word.hash_before, total = total, total + word.hash
    words[-1].hash_before = total


@compiled
def set_places(places: Array, letters: Array, word: Any, present: bool) -> None:
    """Note for each letter the places at which this word has it, as bits. Or clear them again."""
    for place in range(min(word.end - word.start, _LETTERS_COMPARED)):
        letter = letters[word.start + place] % ALPHABET
        places[letter] = places[letter] | 1 << place if present else 0


@compiled
def likeness(places: Array, word: Any, letters: Array, other: Any) -> int:
    """The percentage of their letters that two words share, in order. `places` holds the first."""
    length = min(word.end - word.start, _LETTERS_COMPARED)
    other_length = min(other.end - other.start, _LETTERS_COMPARED)
    # Hyyrö's longest common subsequence: each bit that is cleared stands for a shared letter.
    everything = unmatched = (1 << length) - 1
    for place in range(other.start, other.start + other_length):
        matches = unmatched & places[unsigned(letters[unsigned(place)] % ALPHABET)]
        unmatched = ((unmatched + matches) | (unmatched - matches)) & everything
    shared, matched = 0, everything ^ unmatched
    while matched:
        shared, matched = shared + 1, matched & (matched - 1)
    return int(200 * shared / (length + other_length))
