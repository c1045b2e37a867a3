"""Apply an annotator's edits to the source."""

from .m2_format import RawEdit, tidied

_UNCLEAR_MEANING = "Um"  # NUCLE's mark for a span that the annotator could not correct


def corrected(source: list[str], edits: list[RawEdit]) -> str:
    """Take edits in order of span, each with its first correction, and skip any that overlaps."""
    tokens: list[str] = []
    done = 0
    for start, end, corrections, _ in tidied([e for e in edits if e[3] != _UNCLEAR_MEANING]):
        if start >= done:
            tokens += source[done:start] + corrections[0].split()
            done = end
    return " ".join(tokens + source[done:])
