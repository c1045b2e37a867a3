"""Recognize text that stands around most sentences and is no part of them."""

import re
from collections import defaultdict
from collections.abc import Iterator

from ...errors import excerpt

FEWEST_LINES = 5  # Fewer could look alike by chance.

_ANCHOR_LENGTH = 8  # characters of the source, by which its start and its end are found
_REPEATED = "have the source as well as its correction"
_MIXED = "have extra text of various kinds around the sentence"
_STARTS = {
    "look like JSON or a Python list": re.compile(r"""\{|\[["']"""),
    "start with a tag": re.compile(r"<.+>|\[.+\]"),
    "start with a number": re.compile(r"\W*\d+(?:\W|$)"),
    "start with an id": re.compile(r"[\w-]*\d"),
    "are in Markdown": re.compile(r"\*\*|__|```"),
    "start with a bullet": re.compile(r"[-*•\u2013—>#]+$"),
    "are in quotes": re.compile(r"""b?["'“\u2018„«「『`]+$"""),
}
_ENDS = {
    "end with a tag": re.compile(r"<.+>|\[\S+\]$"),
    "end with a number": re.compile(r"\W*\d[\d.,e-]*\W*$"),
}
_FINAL_MARKS = ".!?。！？؟।"


def wrapping_of(lines: dict[int, tuple[str, str]], examined: int, name: str) -> str | None:
    """Name what most of the examined lines have. `lines` has texts and their sources, by row."""
    found: defaultdict[tuple[str, str], list[int]] = defaultdict(list)
    for row, (text, source) in lines.items():
        for wrapping in _wrappings(_letters(text), _letters(source)):
            found[wrapping].append(row)
    if name == "references":  # They may rightly add the same words. Only notation gives them away.
        found = defaultdict(list, {key: rows for key, rows in found.items() if not key[1]})
    found[_MIXED, ""] = sorted(
        {row for (_, text), rows in found.items() if not text for row in rows}
    )
    for (kind, _), rows in found.items():
        if 2 * len(rows) > examined:
            return (
                f"most {name} {kind}, such as line {rows[0] + 1}, {excerpt(lines[rows[0]][0])}. "
                "That counts as edits: pass the corrected sentences alone"
            )
    return None


def _letters(text: str) -> str:
    return "".join(text.lower().split())


def _wrappings(prediction: str, source: str) -> Iterator[tuple[str, str]]:
    """Each kind of wrapping on one line, with any text that must be the same on the others."""
    if not source:
        return
    opening, closing = source[:_ANCHOR_LENGTH], source[-_ANCHOR_LENGTH:]
    if source in prediction and any(
        prediction.count(anchor) > source.count(anchor) for anchor in (opening, closing)
    ):
        yield _REPEATED, ""
        return
    if (start := prediction.find(opening)) > source.find(opening):
        before = prediction[:start]
        kind = next((kind for kind, pattern in _STARTS.items() if pattern.match(before)), None)
        if kind:
            yield kind, ""
        else:
            yield "start with a preamble", "" if ":" in before else before[:_ANCHOR_LENGTH]
    if closing in prediction and (after := prediction.rpartition(closing)[2].lstrip(_FINAL_MARKS)):
        kind = next((kind for kind, pattern in _ENDS.items() if pattern.match(after)), None)
        if kind:
            yield kind, ""
        elif len(after) > 2 * _ANCHOR_LENGTH:
            yield "go on after the sentence", ""
        elif not after.isalpha() or not closing[-1].isalpha():  # and so is no suffix
            yield "end with the same extra text", after
