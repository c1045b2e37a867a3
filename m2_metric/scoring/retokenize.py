"""Tokenize ordinary text the way the gold's source sentences are tokenized.

Only spaces are added: the prediction's own stay, and no character changes. Corrections are never
consulted, since a tokenizer that knew the answers could lean towards them.
"""

import difflib
import functools
import itertools
import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence

import numpy as np

from ..engine.base.jit import Array
from ..engine.encoded_gold import EncodedGold

# Thai to Myanmar, Khmer, and the Chinese and Japanese scripts with their punctuation.
UNSPACED = (
    "\u0e00-\u109f\u1780-\u17ff"
    "\u2e80-\u2fdf\u3001-\u9fff\uf900-\ufaff\uff00-\uffef\U00020000-\U0003ffff"
)

_UNSPACED = re.compile(f"[{UNSPACED}]")
_CLITIC = "(?:n['\u2019]t|['\u2019](?:s|m|d|ll|re|ve))"
_STARTS_WITH_CLITIC = re.compile(rf"{_CLITIC}\b", re.IGNORECASE)
_ENDS_WITH_CLITIC = re.compile(rf"(.+?)({_CLITIC})", re.IGNORECASE)
_INITIALS = re.compile(r"(?:[^\W\d]\.){2,}")
_INNER_MARK = re.compile(r"""(\.{2,}|-{2,}|[;!?()\[\]"“”„«»\u2013—…،؛؟]|(?<!\d)[,:]|[,:](?!\d))""")
_RUN_MARKS = ".-`'"  # A run of one of these is a single token.
_LONGEST_WORD = 200  # Anything longer is noise, which is left whole.
_SEARCH_RADIUS = 2000  # characters


def retokenize(gold: EncodedGold, sentences: Array, predictions: list[str], how: str) -> list[str]:
    if how == "char":
        return [" ".join("".join(prediction.split())) for prediction in predictions]
    conventions = Conventions(source_counts(gold))
    return [
        _Sentence(gold.source(sentence), conventions).tokenize(prediction)
        for sentence, prediction in zip(sentences.tolist(), predictions, strict=True)
    ]


def source_counts(gold: EncodedGold) -> dict[str, int]:
    counts = np.bincount(gold.arrays.sources.values).tolist()
    return {word: count for word, count in zip(gold.words, counts, strict=False) if count}


def is_mark(character: str) -> bool:
    return unicodedata.category(character)[0] in "PS"


class Conventions:
    """The choices on which corpora differ, each settled by a count over the source tokens."""

    def __init__(self, counts: Mapping[str, int]) -> None:
        self._counts = counts
        marked = [(word, count) for word, count in counts.items() if not word.isalnum()]
        self._joiners = [
            re.compile(rf"(?<=\w)({joiner})(?=\w)")
            for joiner in "-/"
            if counts.get(joiner, 0) > sum(count for word, count in marked if joiner in word[1:-1])
        ]
        apart = sum(count for word, count in marked if _STARTS_WITH_CLITIC.fullmatch(word))
        attached = sum(count for word, count in marked if _ENDS_WITH_CLITIC.fullmatch(word))
        self._splits_clitics = apart >= attached
        self.splits_cannot = self._splits_clitics and "cannot" not in counts
        unspaced = [word for word in counts if not word.isascii() and _UNSPACED.match(word)]
        self.splits_characters = all(len(word) == 1 for word in unspaced)
        self.cut = functools.cache(self._cut)

    def _cut(self, word: str) -> list[str]:
        """Make the outermost cut in a word, or return it whole."""
        pieces = [piece for piece in self._apply_first_rule(word) if piece]
        # Abbreviations and the like are known by being commoner than their parts.
        if self._counts.get(word, 0) > min(self._counts.get(piece, 0) for piece in pieces):
            return [word]
        return pieces

    def _apply_first_rule(self, word: str) -> Sequence[str]:
        if _INITIALS.fullmatch(word) or _STARTS_WITH_CLITIC.fullmatch(word):
            return [word]
        if is_mark(word[0]) and not _STARTS_WITH_CLITIC.match(word):
            rest = word.lstrip(word[0]) if word[0] in _RUN_MARKS else word[1:]
            return word[: len(word) - len(rest)], rest
        if is_mark(word[-1]):
            rest = word.rstrip(word[-1]) if word[-1] in _RUN_MARKS else word[:-1]
            return rest, word[len(rest) :]
        if "://" in word or "@" in word:
            return [word]
        if self._splits_clitics and (match := _ENDS_WITH_CLITIC.fullmatch(word)):
            return match.groups()
        if self.splits_cannot and word.lower() == "cannot":
            return word[:3], word[3:]
        for pattern in (_INNER_MARK, *self._joiners):
            if len(pieces := pattern.split(word)) > 1:
                return pieces
        return [word]


class _Sentence:
    """Splits a prediction where its source is split, and by the conventions elsewhere."""

    def __init__(self, source: list[str], conventions: Conventions) -> None:
        self._source, self._conventions = source, conventions
        self._text = "".join(source)
        self._token_at = dict(
            zip(itertools.accumulate(map(len, source), initial=0), itertools.count())
        )

    def tokenize(self, prediction: str) -> str:
        words = prediction.split()
        if not prediction.isascii() and _UNSPACED.search(prediction):
            words = self._split_unspaced(words)
        tokens: list[str] = []
        offset = 0  # where the source would be, had nothing changed
        for word in words:
            if word.isalnum() and not word.endswith("annot"):
                tokens.append(word)
            else:
                tokens += self._split(word, offset)
            offset += len(word)
        return " ".join(tokens)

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
                    is_mark(left[-1]) or is_mark(right[0]) or _STARTS_WITH_CLITIC.fullmatch(right)
                    for left, right in itertools.pairwise(run)
                ):
                    nearest, nearest_distance = run, abs(start - offset)
            start = self._text.find(word, start + 1, offset + _SEARCH_RADIUS)
        return nearest

    def _split_unspaced(self, words: list[str]) -> list[str]:
        """In scripts that write no spaces, carry the source's boundaries over an alignment."""
        text = "".join(words)
        cuts = set(itertools.accumulate(map(len, words), initial=0))
        if self._conventions.splits_characters:
            found: Iterable[int] = range(len(text))
        else:
            blocks = difflib.SequenceMatcher(None, self._text, text).get_matching_blocks()
            found = (
                b + i for a, b, size in blocks for i in range(size + 1) if a + i in self._token_at
            )
        cuts.update(cut for cut in found if _UNSPACED.search(text[max(0, cut - 1) : cut + 1]))
        return [text[start:end] for start, end in itertools.pairwise(sorted(cuts))]
