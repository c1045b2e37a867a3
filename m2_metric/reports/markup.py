"""What the terminal and HTML views share: a source sentence with its edits set into it."""

import re
from collections.abc import Iterator

from ..analysis.verdicts import MISSED, RIGHT, WRONG, Judged
from ..scoring.tokenizing.scripts import UNSPACED
from ..text import printable

SYMBOLS = {RIGHT: "✓", WRONG: "✗", MISSED: "○"}

_SPACE_IN_UNSPACED_SCRIPT = re.compile(f"(?<=[{UNSPACED}]) (?=[{UNSPACED}])")


def pieces(source: list[str], edits: list[Judged]) -> Iterator[str | Judged]:
    """Untouched text and edits, in reading order. Edits that overlap follow each other."""
    done = 0
    for edit in edits:
        if source[done : edit.start]:
            yield " ".join(source[done : edit.start])
        yield edit
        done = max(done, edit.end)
    if source[done:]:
        yield " ".join(source[done:])


def readable(text: str) -> str:
    """Tokenized text as its script is written, and safe for a terminal."""
    return printable(text if text.isascii() else _SPACE_IN_UNSPACED_SCRIPT.sub("", text))
