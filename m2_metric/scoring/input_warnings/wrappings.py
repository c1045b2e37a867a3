"""Recognize text that stands around most sentences and is no part of them."""

import itertools
import re
from collections import defaultdict
from collections.abc import Iterator

from ...engine.text.encoded_gold import EncodedGold
from ...errors import excerpt
from ..tokenizing.detection import sample

FEWEST_LINES = 5  # Fewer could look alike by chance.

_ANCHOR_LENGTH = 8  # characters of the source, by which its start and its end are found
_REPEATED = "have the source as well as its correction"
_STARTS = {
    "look like JSON or a Python list": re.compile(r"""\{|\[["']"""),
    "start with a tag": re.compile(r"<.+>|\[.+\]"),
    "start with a number": re.compile(r"\W*\d+(?:\W|$)"),
    "start with an id": re.compile(r"[\w-]*\d"),
    "start with a bullet": re.compile(r"[-*•\u2013—>#]+$"),
    "are in quotes": re.compile(r"""b?["'“\u2018„«`]+$"""),
}
_ENDS = {
    "end with a tag": re.compile(r"<.+>|\[\S+\]$"),
    "end with a number": re.compile(r"\W*\d[\d.,e-]*\W*$"),
}
_FINAL_MARKS = ".!?。！？؟।"


def wrapping_of(lines: dict[int, tuple[str, str]], examined: int) -> str | None:
    """Name what most of the examined lines have. `lines` has predictions and sources, by row."""
    found: defaultdict[tuple[str, str], list[int]] = defaultdict(list)
    for row, (prediction, source) in lines.items():
        for wrapping in _wrappings(_letters(prediction), _letters(source)):
            found[wrapping].append(row)
    for (kind, _), rows in found.items():
        if 2 * len(rows) > examined:
            return (
                f"most predictions {kind}, such as line {rows[0] + 1}, "
                f"{excerpt(lines[rows[0]][0])}. That counts as wrong edits: "
                "pass the corrected sentences alone"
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


def instruction_in_sources(gold: EncodedGold) -> str | None:
    """Name the text that every source starts with, if the corrections drop it."""
    ids, starts = gold.arrays.sources
    if len(starts) <= FEWEST_LINES or starts[-2] == starts[-1]:
        return None
    if ids[0] != ids[starts[1]] or ids[0] != ids[starts[-2]]:  # This clears nearly every corpus.
        return None
    rows = sample(len(starts) - 1)
    sources = [gold.source(row) for row in rows]
    columns = itertools.takewhile(lambda tokens: len(set(tokens)) == 1, zip(*sources, strict=False))
    shared = [tokens[0] for tokens in columns]
    if not shared or len(set(map(tuple, sources))) < FEWEST_LINES:
        return None
    if 2 * sum(_drops_the_start(gold, row) for row in rows) <= len(rows):
        return None
    text = " ".join(shared[: shared.index(":") + 1] if ":" in shared else shared)
    return (
        f"every source starts with {excerpt(text)}, which the corrections drop, so a system earns "
        "credit for dropping it too. Take the instruction out of the sources"
    )


def _drops_the_start(gold: EncodedGold, sentence: int) -> bool:
    arrays = gold.arrays
    first, end = arrays.edit_starts[arrays.annotation_starts[sentence : sentence + 2]]
    edits, starts = arrays.edits[first:end], arrays.corrections.starts
    lengths = starts[edits["first_correction"] + 1] - starts[edits["first_correction"]]
    return bool(((edits["start"] == 0) & (lengths < edits["end"])).any())
