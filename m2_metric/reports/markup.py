"""What the terminal and HTML views share: a source sentence with its edits set into it."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from ..analysis.verdicts import MISSED, RIGHT, WRONG, Judged, JudgedSentence
from ..scoring.tokenizing.scripts import UNSPACED, has_unspaced
from ..text import printable

SYMBOLS = {RIGHT: "✓", WRONG: "✗", MISSED: "○"}

# A wrong edit longer than this is nearly always a model that loops.
_LONGEST_UNFOLDED = 30
_TOKENS_BEFORE_FOLD = 15

_SPACE_IN_UNSPACED_SCRIPT = re.compile(f"(?<=[{UNSPACED}]) (?=[{UNSPACED}])")
_SPACE_BETWEEN_LONE_CHARACTERS = re.compile(r"(?<!\S\S) (?!\S\S)")


class Mark(NamedTuple):
    """An edit, ready to show."""

    verdict: str
    source: str
    corrections: list[str]
    error_types: list[str]
    folded_tokens: int  # cut from the end of the correction
    folded: str


def pieces(sentence: JudgedSentence) -> Iterator[str | Mark]:
    """Untouched text and edits, in reading order. Edits that overlap follow each other."""
    source, done = sentence.source, 0
    unspaced = has_unspaced("".join(source))
    for edit in sentence.edits:
        if untouched := source[done : edit.start]:
            yield _readable(" ".join(untouched), unspaced)
        yield _mark(edit, unspaced)
        done = max(done, edit.end)
    if untouched := source[done:]:
        yield _readable(" ".join(untouched), unspaced)


def readable_source(text: str) -> str:
    return _readable(text, has_unspaced(text))


def _mark(edit: Judged, unspaced: bool) -> Mark:
    corrections, folded = edit.corrections, []
    if edit.verdict == WRONG and len(tokens := corrections[0].split()) > _LONGEST_UNFOLDED:
        corrections = (" ".join(tokens[:_TOKENS_BEFORE_FOLD]),)
        folded = tokens[_TOKENS_BEFORE_FOLD:]
    return Mark(
        edit.verdict,
        _readable(edit.source, unspaced),
        [_readable(text, unspaced) for text in corrections],
        [printable(name) for name in edit.error_types],
        len(folded),
        _readable(" ".join(folded), unspaced),
    )


def _readable(text: str, unspaced: bool) -> str:
    """Tokenized text as its sentence's script is written, and safe for a terminal."""
    if unspaced:  # Character gold cuts up Latin words too: "i P h o n e".
        text = _SPACE_IN_UNSPACED_SCRIPT.sub("", _SPACE_BETWEEN_LONE_CHARACTERS.sub("", text))
    return printable(text)
