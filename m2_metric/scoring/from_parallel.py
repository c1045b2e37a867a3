"""Write M2 blocks from source sentences and their corrections."""

import itertools
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from ..engine.batches import count_edits
from ..engine.encoded_gold import pack
from ..errors import M2Error, excerpt
from ..inputs.m2_format import DELETION, Block, RawEdit
from ..inputs.rows import Sentences, as_list, as_text, as_texts, check_counts
from ..options import Options

_NOOP = "A -1 -1|||noop|||-NONE-|||REQUIRED|||-NONE-|||"


class _Change(NamedTuple):
    start: int
    end: int
    first_token: int  # in the correction
    end_token: int


def blocks_from_parallel(
    sources: Sentences, corrections: Iterable[str | Sequence[str]]
) -> list[str]:
    texts, rows = as_texts(sources, "sources"), as_list(corrections, "corrections")
    check_counts(len(texts), len(rows), ("sources", "corrections"))
    if not texts:
        raise M2Error("sources: empty, there are no sentences")
    groups = [_corrections_in(row, index) for index, row in enumerate(rows)]
    groups[0] = [text.removeprefix("\ufeff") for text in groups[0]]
    sentences = [index for index, group in enumerate(groups) for _ in group]
    targets = [text for group in groups for text in group]

    changes = _align(texts, sentences, targets)
    for pair in _uncredited([texts[sentence] for sentence in sentences], targets, changes):
        changes[pair] = _without_insertions(changes[pair], len(texts[sentences[pair]].split()))

    blocks = [[" ".join(["S", *text.split()]).ljust(2)] for text in texts]
    annotators = (annotator for group in groups for annotator in range(len(group)))
    for sentence, annotator, target, own in zip(
        sentences, annotators, targets, changes, strict=True
    ):
        lines = [_line(edit, annotator, sentence) for edit in _edits(own, target)]
        blocks[sentence] += lines or [f"{_NOOP}{annotator}"]
    return ["\n".join(lines) for lines in blocks]


def _corrections_in(row: object, index: int) -> list[str]:
    if isinstance(row, str):
        return [row]
    place = f"corrections, row {index}"
    texts = [as_text(text, place) for text in as_list(row, place)]
    if not texts:
        raise M2Error(f"{place}: each source needs at least one correction")
    return texts


def _align(sources: list[str], sentences: list[int], targets: list[str]) -> list[list[_Change]]:
    """The changed stretches of each pair: the scorer's own path, when no edit may hold a keep."""
    bare = pack((Block(source.split(), {0: []}) for source in sources), tidy=True)
    found = count_edits(
        bare,
        np.array(sentences),
        targets,
        Options(max_unchanged_words=0),
        with_edits=True,
        replay_limit=0,
    )
    spans = map(
        _Change._make, found.proposals[["row", "last_row", "column", "last_column"]].tolist()
    )
    return [
        _merged(itertools.islice(spans, count), 0) for count in found.records["proposals"].tolist()
    ]


def _merged(changes: Iterable[_Change], overlap: int) -> list[_Change]:
    merged: list[_Change] = []
    for change in changes:
        if merged and merged[-1].end - change.start >= overlap:
            merged[-1] = merged[-1]._replace(end=change.end, end_token=change.end_token)
        else:
            merged.append(change)
    return merged


def _uncredited(sources: list[str], targets: list[str], changes: list[list[_Change]]) -> set[int]:
    """The pairs that fall short against their own edits, as insertions can (rules 6 and 9)."""
    pairs = [pair for pair, own in enumerate(changes) if any(c.start == c.end for c in own)]
    if not pairs:
        return set()
    blocks = (
        Block(sources[pair].split(), {0: _edits(changes[pair], targets[pair])}) for pair in pairs
    )
    gold, hypotheses = pack(blocks, tidy=True), [targets[pair] for pair in pairs]
    failed: set[int] = set()
    for variant in ("standard", "nus-3.2"):
        found = count_edits(gold, np.arange(len(pairs)), hypotheses, Options(variant=variant))
        correct, proposed, wanted = (
            found.records[name] for name in ("correct", "proposed", "gold")
        )
        failed.update(itertools.compress(pairs, (correct != wanted) | (correct != proposed)))
    return failed


def _without_insertions(changes: list[_Change], source_length: int) -> list[_Change]:
    """Make each insertion a replacement, by taking in the unchanged token beside it."""

    def widened(change: _Change) -> _Change:
        start, end, first_token, end_token = change
        if start < end or source_length == 0:
            return change
        if start == 0:
            return _Change(start, end + 1, first_token, end_token + 1)
        return _Change(start - 1, end, first_token - 1, end_token)

    return _merged(map(widened, changes), 1)


def _edits(changes: list[_Change], target: str) -> list[RawEdit]:
    tokens = target.split() if changes else []
    edits: list[RawEdit] = []
    for start, end, first, last in changes:
        error_type = "M" if start == end else "U" if first == last else "R"
        edits.append((start, end, (" ".join(tokens[first:last]),), error_type))
    return edits


def _line(edit: RawEdit, annotator: int, sentence: int) -> str:
    start, end, (text,), error_type = edit
    if text == DELETION or "||" in text:
        token = next(token for token in text.split() if token == text or "||" in token)
        raise M2Error(
            f"corrections, row {sentence} (line {sentence + 1}): M2 cannot hold the token "
            f"{excerpt(token)} in a correction, since it is part of the format's own notation"
        )
    # Readers trim these spaces, which keep a "|" apart from the field separator.
    field = f" {text} " if "|" in (text[:1], text[-1:]) else text or DELETION
    return f"A {start} {end}|||{error_type}|||{field}|||REQUIRED|||-NONE-|||{annotator}"
