"""Write M2 blocks from source sentences and their corrections."""

import functools
import itertools
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

import numpy as np

from ..engine.driver import count_edits
from ..engine.encoded_gold import encode_gold
from ..errors import M2Error, excerpt
from ..inputs.m2_format import DELETION, NO_EDIT, Block, RawEdit, a_line
from ..options import Matching, Options, Tokenize
from .tokenizing.at_marks import split_at_marks
from .tokenizing.detection import first_raw_row, sample
from .tokenizing.scripts import has_unspaced, split_characters

# The comment on A lines by which a reader knows to tokenize predictions in the same way.
SPLIT_AT_MARKS = "split-at-marks"


class _Change(NamedTuple):
    start: int
    end: int
    first_token: int  # in the correction
    end_token: int


class Pairs:
    """Sources, each with a correction for every annotator."""

    def __init__(self, sources: Any, rows: Sequence[tuple[str, ...]]) -> None:
        if not sources:
            raise M2Error("sources: empty, there are no sentences")
        self.sources: Sequence[str] = sources
        self.rows = rows
        self.golds: dict[tuple[Tokenize | None, Matching], Any] = {}

    def __len__(self) -> int:
        return len(self.sources)

    def only(self, annotators: set[int]) -> "Pairs":
        def kept(source: str, row: tuple[str, ...]) -> tuple[str, ...]:
            own = {n: text for n, text in _taking_part(row) if n in annotators}
            own = own or {min(annotators): source}
            return tuple(own.get(annotator, "") for annotator in range(max(own) + 1))

        return Pairs(self.sources, tuple(map(kept, self.sources, self.rows)))

    @functools.cached_property
    def look_raw(self) -> bool:
        if first_raw_row(self.sources, lambda _: "") is not None:
            return True
        by_annotator = itertools.zip_longest(*self.rows, fillvalue="")
        return any(map(self._differ_from_sources, by_annotator))

    def need_splitting_for(self, predictions: Sequence[str]) -> bool:
        # Words and characters score too far apart for the choice to hang on the user's segmenter.
        unspaced = [has_unspaced(self.sources[row]) for row in sample(len(self))]
        is_unspaced = 2 * sum(unspaced) > len(unspaced)
        return is_unspaced or self.look_raw or self._differ_from_sources(predictions)

    def _differ_from_sources(self, texts: Sequence[str]) -> bool:
        return first_raw_row(texts, self.sources.__getitem__) is not None

    def blocks(self, tokenize: Tokenize | None, matching: Matching) -> list[str]:
        entries = [(n, *own) for n, row in enumerate(self.rows) for own in _taking_part(row)]
        sentences, annotators, targets = map(list, zip(*entries, strict=True))
        texts, targets = _tokenized(self.sources, tokenize), _tokenized(targets, tokenize)
        changes = _align(texts, sentences, targets)
        for pair in _uncredited([texts[sentence] for sentence in sentences], targets, changes):
            changes[pair] = _without_insertions(changes[pair], len(texts[sentences[pair]].split()))

        comment = SPLIT_AT_MARKS if tokenize == "source" else DELETION
        blocks = [[" ".join(["S", *text.split()]).ljust(2)] for text in texts]
        for sentence, annotator, target, own in zip(
            sentences, annotators, targets, changes, strict=True
        ):
            edits = [_writable(edit, sentence) for edit in _edits(own, target)]
            blocks[sentence] += [a_line(edit, annotator, comment) for edit in edits or [NO_EDIT]]
        return ["\n".join(lines) for lines in blocks]


def _taking_part(row: tuple[str, ...]) -> list[tuple[int, str]]:
    """A blank correction deletes the sentence only if nobody wrote another."""
    return [(n, text) for n, text in enumerate(row) if text.strip()] or list(enumerate(row))


def _tokenized(texts: Sequence[str], tokenize: Tokenize | None) -> list[str]:
    if tokenize == "char":
        return list(map(split_characters, texts))
    return split_at_marks(texts) if tokenize else list(texts)


def _align(sources: list[str], sentences: list[int], targets: list[str]) -> list[list[_Change]]:
    """The changed stretches of each pair: the scorer's own path, when no edit may hold a keep."""
    bare = encode_gold((Block(source.split(), {0: []}) for source in sources), tidy=True)
    found = count_edits(
        bare,
        np.array(sentences),
        targets,
        Options(max_unchanged_words=0),
        edits="any",
        replay_limit=0,
    )
    spans = map(_Change._make, found.edits[["row", "last_row", "column", "last_column"]].tolist())
    return [_merged(itertools.islice(spans, count), 0) for count in found.records["edits"].tolist()]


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
    gold, hypotheses = encode_gold(blocks, tidy=True), [targets[pair] for pair in pairs]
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


def _writable(edit: RawEdit, sentence: int) -> RawEdit:
    (text,) = edit[2]
    if text == DELETION or "||" in text:
        token = next(token for token in text.split() if token == text or "||" in token)
        raise M2Error(
            f"corrections, row {sentence} (line {sentence + 1}): M2 cannot hold the token "
            f"{excerpt(token)} in a correction, since it is part of the format's own notation"
        )
    return edit
