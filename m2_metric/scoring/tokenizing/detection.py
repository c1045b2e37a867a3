"""Tell ordinary text from tokenized text."""

import functools
import itertools
import re
from collections.abc import Callable, Sequence

import numpy as np

from .scripts import APOSTROPHE, CLITIC_ENDING, has_unspaced

_SAMPLE_SIZE = 64
_GOLDEN_RATIO = (5**0.5 - 1) / 2
# Under 1% of the lines of a tokenized corpus look raw, and 25% must count as raw.
_RAW_SHARE = 1 / 10
_OTHER_TOKENIZER_SHARE = 1 / 100

_LETTER = r"\w\u0300-\u1fff"  # with the vowel signs and accents that `\w` leaves out
_CLOSING = """,;:!?)"”»…،؛؟۔।॥։።፣፤"""
_FULL_WIDTH = "，。！？；：、"
# Each branch looks behind a mark that is already found, which is far quicker than looking ahead.
_GLUED_MARK = re.compile(
    rf"""[.'\u2019{_CLOSING}{_FULL_WIDTH}] (?<![ ].)
    (?: (?<=[{_LETTER}"”)%][.]) ["”)'\u2019]* \s*$
      | (?<=[{_LETTER}"”)][{_CLOSING}]) (?!\w)
      | (?<=\S[{_FULL_WIDTH}])
      | (?P<clitic> (?: (?<=\w{APOSTROPHE}) {CLITIC_ENDING} | (?<=\wn{APOSTROPHE}) t ) \b )
    )""",
    re.VERBOSE,
)
_SPACE, _MARK, _OTHER = range(3)
_KINDS = bytes(
    _SPACE if byte == ord(" ") else _MARK if byte in b".,;:!?)\"'" else _OTHER
    for byte in range(256)
)
_LONGER_THAN_A_WORD = 7  # characters of an unspaced script


@functools.lru_cache(maxsize=64)
def sample(size: int, count: int = _SAMPLE_SIZE) -> Sequence[int]:
    """Rows from all over a corpus, at a stride that no repeating pattern can hide from."""
    if size <= count:
        return range(size)
    return sorted({int(size * (step * _GOLDEN_RATIO % 1)) for step in range(count)})


def first_raw_row(texts: Sequence[str], source_of: Callable[[int], str]) -> int | None:
    """A row that shows the corpus to be raw, or None if it is tokenized like its sources."""
    rows = sample(len(texts))
    raw = [row for row in rows if _may_be_raw(texts[row]) and looks_raw(texts[row], source_of(row))]
    return raw[0] if len(raw) > _RAW_SHARE * len(rows) else None


def is_raw(texts: Sequence[str], sources: Sequence[str] | None = None) -> bool:
    return first_raw_row(texts, sources.__getitem__ if sources else lambda _: "") is not None


def differ_on_compounds(texts: Sequence[str], sources: Sequence[str]) -> bool:
    """Whether two tokenizers were at work, of which only one makes "well - known"."""

    def parts(one: str, other: str) -> bool:
        return " - " in one and any(
            word.replace("-", " - ") in one for word in other.split() if "-" in word[1:-1]
        )

    pairs = zip(texts, sources, strict=True)
    lines = sum(parts(text, source) or parts(source, text) for text, source in pairs if "-" in text)
    return lines > _OTHER_TOKENIZER_SHARE * len(texts)


def rows_that_may_be_raw(texts: Sequence[str]) -> list[int]:
    """The rows for which `_may_be_raw` holds, found without running it on every one."""
    kinds = np.frombuffer(" ".join(texts).encode("ascii", "replace").translate(_KINDS), np.uint8)
    glued = np.flatnonzero((kinds[1:] == _MARK) & (kinds[:-1] != _SPACE))
    ends = np.cumsum(np.fromiter(map(len, texts), np.int64, len(texts)) + 1)
    is_clear = np.fromiter(map(str.isascii, texts), bool, len(texts))
    is_clear[ends.searchsorted(glued, "right")] = False
    return [row for row in np.flatnonzero(~is_clear).tolist() if _may_be_raw(texts[row])]


def _may_be_raw(text: str) -> bool:
    """A quick test that clears nearly all tokenized lines without their sources."""
    return _GLUED_MARK.search(text) is not None or has_unspaced(text)


def looks_raw(text: str, source: str) -> bool:
    """Whether a line is split otherwise than its tokenized source, which may be blank."""
    if has_unspaced(text) and (source or " " not in text) and _other_granularity(text, source):
        return True
    known = set(source.split())
    # Some tokenized corpora leave "don't" whole, so it is a sign only where the source cuts it.
    keeps_clitics = " ." in text and " '" not in source and " n't" not in source
    for match in _GLUED_MARK.finditer(text):
        start, end = text.rfind(" ", 0, match.start()) + 1, text.find(" ", match.start())
        word = text[start:end] if end >= 0 else text[start:].rstrip()
        if word not in known and not (keeps_clitics and match["clitic"] is not None):
            return True
    return False


def is_cut_into_characters(text: str, source: str) -> bool:
    """Whether a line parts the characters of every word that it shares with its source."""
    tokens = [token for token in text.split() if has_unspaced(token)]
    return all(len(token) == 1 for token in tokens) and bool(_across(tokens) & _within(source))


def _other_granularity(text: str, source: str) -> bool:
    if not source:
        return len(text) >= _LONGER_THAN_A_WORD
    source_tokens = source.split()
    parted = _across(source_tokens) - _within(source)
    joined = {pair for pair in parted & _within(text) if has_unspaced(pair)}
    if len(source_tokens) == sum(map(len, source_tokens)):
        return bool(joined)
    # Two segmenters, or one around an edit, disagree now and then.
    return 3 * len(joined) > len(parted) or is_cut_into_characters(text, source)


def _within(text: str) -> set[str]:
    """The pairs of characters that stand side by side in a token."""
    return {token[at : at + 2] for token in text.split() for at in range(len(token) - 1)}


def _across(tokens: list[str]) -> set[str]:
    return {left[-1] + right[0] for left, right in itertools.pairwise(tokens)}
