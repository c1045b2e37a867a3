"""The edits between sources and their corrections, as token offsets on both sides."""

import itertools
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

import numpy as np

from ...engine.driver import count_edits
from ...engine.records import AnnotatorCounts
from ...engine.text.encoded_gold import EncodedGold, encode_gold
from ...inputs.m2_format import RawEdit, usual_form
from ...inputs.m2_text import M2Text
from ...options import Options


class Change(NamedTuple):
    start: int
    end: int
    first_token: int  # in the correction
    end_token: int


class Pair(NamedTuple):
    source: str
    correction: str
    changes: list[Change]

    def edits(self) -> list[RawEdit]:
        tokens = self.correction.split() if self.changes else []
        edits: list[RawEdit] = []
        for start, end, first, last in self.changes:
            error_type = "M" if start == end else "U" if first == last else "R"
            edits.append((start, end, (" ".join(tokens[first:last]),), error_type))
        return edits


def extract(sources: Sequence[str], sentences: Sequence[int], corrections: list[str]) -> list[Pair]:
    """Align each correction with the source in its row of `sentences`. No gold has a say."""
    bare = encode_gold(M2Text([usual_form(source.split(), {}) for source in sources]), tidy=True)
    rows = np.array(sentences, np.int64)
    found = count_edits(bare, rows, corrections, Options(matching="span"), edits="any")
    return list(map(Pair, map(sources.__getitem__, sentences), corrections, _changes(found)))


def make_creditable(pairs: list[Pair]) -> None:
    """Change as little as it takes for MaxMatch to credit each correction with all of its edits.

    An extracted edit may lie off the lattice, and rules 6 and 9 can deny an insertion its reward.
    """
    doubtful = [place for place, pair in enumerate(pairs) if pair.changes]
    for repair in _REPAIRS:
        doubtful = list(itertools.compress(doubtful, _fall_short([pairs[at] for at in doubtful])))
        for place, changes in zip(doubtful, repair([pairs[at] for at in doubtful]), strict=True):
            pairs[place] = pairs[place]._replace(changes=changes)


def _fall_short(pairs: list[Pair]) -> Iterable[bool]:
    gold, short = _own_gold(pairs), np.zeros(len(pairs), bool)
    for options in (Options(), Options(variant="nus-3.2")) if pairs else ():
        counts = count_edits(gold, np.arange(len(pairs)), _corrections(pairs), options).records
        short |= (counts["correct"] != counts["gold"]) | (counts["correct"] != counts["proposed"])
    return short.tolist()


def _as_maxmatch_cuts(pairs: list[Pair]) -> list[list[Change]]:
    if not pairs:
        return []
    rows, options = np.arange(len(pairs)), Options(max_unchanged_words=0)
    return _changes(count_edits(_own_gold(pairs), rows, _corrections(pairs), options, edits="any"))


def _as_stretches(pairs: list[Pair]) -> list[list[Change]]:
    return [_merged(pair.changes, 0) for pair in pairs]


def _without_insertions(pairs: list[Pair]) -> list[list[Change]]:
    """Make each insertion a replacement, by taking in the unchanged token beside it."""

    def widened(change: Change) -> Change:
        start, end, first_token, end_token = change
        if start < end:
            return change
        if start == 0:
            return Change(start, end + 1, first_token, end_token + 1)
        return Change(start - 1, end, first_token - 1, end_token)

    return [
        _merged(map(widened, changes), 1) if source.strip() else changes
        for source, _, changes in pairs
    ]


_REPAIRS: Sequence[Callable[[list[Pair]], list[list[Change]]]] = (
    _as_maxmatch_cuts,
    _as_stretches,
    _without_insertions,
)


def _own_gold(pairs: list[Pair]) -> EncodedGold:
    blocks = [usual_form(pair.source.split(), {0: pair.edits()}) for pair in pairs]
    return encode_gold(M2Text(blocks), tidy=True)


def _corrections(pairs: list[Pair]) -> list[str]:
    return [pair.correction for pair in pairs]


def _changes(found: AnnotatorCounts) -> list[list[Change]]:
    changes = map(Change._make, found.edits[["row", "last_row", "column", "last_column"]].tolist())
    return [list(itertools.islice(changes, count)) for count in found.records["edits"].tolist()]


def _merged(changes: Iterable[Change], overlap: int) -> list[Change]:
    merged: list[Change] = []
    for change in changes:
        if merged and merged[-1].end - change.start >= overlap:
            merged[-1] = merged[-1]._replace(end=change.end, end_token=change.end_token)
        else:
            merged.append(change)
    return merged
