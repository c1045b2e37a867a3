"""Each sentence's right, wrong and missed edits, as text."""

from ..analysis.verdicts import MISSED, RIGHT, WRONG, Judged, judge
from ..scoring.result import Result
from .markup import SYMBOLS, pieces, readable

_COLOURS = {RIGHT: 32, WRONG: 31, MISSED: 33}


def text_report(result: Result, *, colour: bool = False) -> str:
    """One line for each sentence that has an edit, after a key to the marks."""
    lines = ["  ".join(f"{symbol} {verdict}" for verdict, symbol in SYMBOLS.items())]
    width = len(str(len(result.sentences)))
    for sentence in result.sentences:
        if edits := judge(sentence):
            parts = (
                readable(piece) if isinstance(piece, str) else _mark(piece, colour)
                for piece in pieces(sentence.source, edits)
            )
            lines.append(f"{sentence.index + 1:>{width}}  {' '.join(parts)}")
    return "\n".join(lines)


def _mark(edit: Judged, colour: bool) -> str:
    corrections = " | ".join(text or "∅" for text in edit.corrections)
    # Unlike an arrow, ">" turns round in right-to-left text.
    mark = f"[{SYMBOLS[edit.verdict]} {readable(edit.source or '∅')} > {readable(corrections)}]"
    return f"\x1b[{_COLOURS[edit.verdict]}m{mark}\x1b[0m" if colour else mark
