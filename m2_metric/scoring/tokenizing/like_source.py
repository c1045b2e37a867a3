"""Tokenize ordinary text the way the gold's source sentences are tokenized.

Spaces are only added, unless a line was cut into characters. The one character that may change is a
curly apostrophe. Corrections are never consulted, since a tokenizer that knew the answers could
lean towards them.
"""

import functools
import itertools
import re
from collections import Counter
from collections.abc import Mapping

from ...engine.text.encoded_gold import EncodedGold
from .conventions import STARTS_WITH_CLITIC, Conventions
from .detection import is_cut_into_characters
from .memo import Memo
from .scripts import has_unspaced, is_mark, split_characters
from .segmenting import segment

_LONGEST_WORD = 200  # Anything longer is noise, which is left whole.
_SEARCH_RADIUS = 2000  # characters
_CURLY_APOSTROPHE = re.compile(r"(?<=\w)\u2019(?=\w)")
_UNSURE = "\n"  # No token holds one.


class SourceTokenizer:
    def __init__(self, gold: EncodedGold) -> None:
        self._gold, self._counts = gold, gold.source_counts()
        self._sure_split = Memo(functools.partial(_sure_split, self._counts)).__getitem__
        self.is_character_level = _are_characters(self._counts)

    @functools.cached_property
    def _conventions(self) -> Conventions:
        return Conventions(self._counts)

    def tokenize(self, text: str, sentence: int, *, alone: bool = False) -> str:
        """With `alone`, the other sources have no say."""
        words = text.split()
        tokenized = " ".join(map(self._sure_split, words))
        if _UNSURE not in tokenized:
            return tokenized

        source = self._gold.source(sentence)
        conventions = Conventions(Counter(source)) if alone else self._conventions
        if (
            "\u2019" in text
            and conventions.has_straight_apostrophes
            and "\u2019" not in "".join(source)
        ):
            words = _CURLY_APOSTROPHE.sub("'", text).split()
        if has_unspaced(text):
            if _are_characters(conventions.counts) if alone else self.is_character_level:
                return split_characters(text)
            if is_cut_into_characters(text, " ".join(source)):
                words = _rejoined(words)
            words = segment(words, source, conventions.counts)
        return _Sentence(source, conventions).tokenize(words, list(map(self._sure_split, words)))


def _are_characters(counts: Mapping[str, int]) -> bool:
    return all(len(word) == 1 for word in counts) and has_unspaced("".join(counts))


def _rejoined(characters: list[str]) -> list[str]:
    """Take out each space that does not stand between two longer words of a spaced script."""
    words = characters[:1]
    for left, right in itertools.pairwise(characters):
        if len(left) > 1 and len(right) > 1:
            words.append(right)
        else:
            words[-1] += right
    return words


def _sure_split(counts: Mapping[str, int], word: str) -> str:
    """Nearly all words are split alike in every sentence: those like "word" and "word,"."""
    stem = word if word.isalnum() else word[:-1]
    if has_unspaced(word) or stem.lower() == "cannot" or len(word) > _LONGEST_WORD:
        return _UNSURE
    if stem == word or not stem:
        return word
    if stem.isalnum() and is_mark(word[-1]) and word not in counts:
        return f"{stem} {word[-1]}"
    return _UNSURE


class _Sentence:
    """Splits a prediction where its source is split, and by the conventions elsewhere."""

    def __init__(self, source: list[str], conventions: Conventions) -> None:
        self._source, self._conventions = source, conventions
        self._text = "".join(source)
        self._token_at = dict(
            zip(itertools.accumulate(map(len, source), initial=0), itertools.count())
        )

    def tokenize(self, words: list[str], sure_splits: list[str]) -> str:
        # An offset is where the source would be, had nothing changed.
        offsets = itertools.accumulate(map(len, words), initial=0)
        splits = [
            " ".join(self._split(word, offset)) if split == _UNSURE else split
            for word, split, offset in zip(words, sure_splits, offsets, strict=False)
        ]
        return " ".join(splits)

    def _split(self, word: str, offset: int) -> list[str]:
        tokens: list[str] = []
        pending = [word]
        while pending:
            piece = pending.pop()
            if len(piece) == 1 or len(piece) > _LONGEST_WORD:
                tokens.append(piece)
            elif reused := self._as_in_source(piece, offset):
                tokens += reused
            elif len(pieces := self._conventions.cut(piece)) > 1:
                pending += reversed(pieces)
            else:
                tokens.append(piece)
        return tokens

    def _as_in_source(self, word: str, offset: int) -> list[str] | None:
        """The nearest run of source tokens that spells the word."""
        nearest, nearest_distance = None, len(self._text) + offset + 1
        start = self._text.find(word, max(0, offset - _SEARCH_RADIUS), offset + _SEARCH_RADIUS)
        while start >= 0:
            first, end = self._token_at.get(start), self._token_at.get(start + len(word))
            if first is not None and end is not None and abs(start - offset) < nearest_distance:
                run = self._source[first:end]
                # Joining two words, as in "everyday", is a correction.
                if all(
                    is_mark(left[-1]) or is_mark(right[0]) or STARTS_WITH_CLITIC.fullmatch(right)
                    for left, right in itertools.pairwise(run)
                ):
                    nearest, nearest_distance = run, abs(start - offset)
            start = self._text.find(word, start + 1, offset + _SEARCH_RADIUS)
        return nearest
