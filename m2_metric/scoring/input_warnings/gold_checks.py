"""Notice sources that hold an instruction, and plain references that do not belong to them."""

import itertools

from ...engine.text.encoded_gold import EncodedGold
from ...errors import excerpt
from ..from_parallel.pairs import Pairs
from ..tokenizing.at_marks import split_at_marks
from ..tokenizing.detection import sample
from .wrappings import FEWEST_LINES, wrapping_of

_ROWS_EXAMINED = 24


def fault_in_gold(gold: EncodedGold, pairs: Pairs | None) -> str | None:
    rows = sample(len(gold.arrays.sources.starts) - 1, _ROWS_EXAMINED)
    if len(rows) < FEWEST_LINES:
        return None
    sources = {row: gold.source(row) for row in rows}
    if len(set(map(tuple, sources.values()))) < FEWEST_LINES:
        return None
    return (pairs and _foreign_references(pairs)) or _instruction(gold, sources)


def _foreign_references(pairs: Pairs) -> str | None:
    rows = sample(len(pairs), _ROWS_EXAMINED)
    lines = {row: (max(pairs.rows[row], key=len), pairs.sources[row]) for row in rows}
    unlike = [row for row in rows if not _resembles(*lines[row])]
    if 4 * len(unlike) > 3 * len(rows):
        return (
            f"most references do not resemble their sources, such as line {unlike[0] + 1}, "
            f"{excerpt(lines[unlike[0]][0])}. Are they another column, or in another order?"
        )
    return wrapping_of(lines, len(rows), "references")


def _resembles(reference: str, source: str) -> bool:
    ours, theirs = (set(text.split()) for text in split_at_marks([reference, source], [source] * 2))
    return 3 * len(ours & theirs) >= min(len(theirs), len(ours) or len(theirs))


def _instruction(gold: EncodedGold, sources: dict[int, list[str]]) -> str | None:
    """Name the text that the corrections drop from one end of most sources."""
    starts, ends = zip(*(_dropped_ends(gold, *entry) for entry in sources.items()), strict=True)
    for verb, dropped in (("start", starts), ("end", ends)):
        found = list(filter(None, dropped))
        if 4 * len(found) <= 3 * len(dropped):
            continue
        columns = zip(*sources.values(), strict=False) if verb == "start" else ()
        shared = [words[0] for words in itertools.takewhile(lambda w: len(set(w)) == 1, columns)]
        if shared:
            text = " ".join(shared[: shared.index(":") + 1] if ":" in shared else shared)
            subject = f"every source starts with {excerpt(text)}"
        elif all(len(tokens) > 1 or not tokens[0].isalpha() for tokens in found):
            subject = f"most sources {verb} with text such as {excerpt(' '.join(found[0]))}"
        else:
            continue
        return (
            f"{subject}, which the corrections drop, so a system earns credit for dropping it "
            "too. Take the instruction out of the sources"
        )
    return None


def _dropped_ends(
    gold: EncodedGold, sentence: int, source: list[str]
) -> tuple[list[str], list[str]]:
    """The tokens that an edit shortens or deletes at the start of a source, and at its end."""
    _, annotation_starts, edit_starts, edits, (_, correction_starts) = gold.arrays
    first, last = edit_starts[annotation_starts[sentence : sentence + 2]]
    at_start: list[str] = []
    at_end: list[str] = []
    for start, end, correction, _, _ in edits[first:last].tolist():
        if correction_starts[correction + 1] - correction_starts[correction] < end - start:
            at_start = source[:end] if start == 0 else at_start
            at_end = source[start:] if end == len(source) else at_end
    return at_start, at_end
