"""Warnings about input that scores without error but is probably not what its owner meant."""

import dataclasses
import itertools
from typing import NamedTuple

import numpy as np

from ..engine.annotators import choose_annotators
from ..engine.base.jit import Array
from ..engine.base.ragged import lengths_of, places_of
from ..engine.driver import count_edits
from ..engine.records import AnnotatorCounts
from ..errors import excerpt, warn
from ..options import Options
from .gold import Gold
from .tokenizing.detection import first_raw_row, sample
from .wrappings import FEWEST_LINES, instruction_in_sources, wrapping_of

_RUNS_EXAMINED = 12
_RUN_LENGTH = 10
_SHIFTS = (1, -1, 2, -2, 3, -3, 4, -4, 5, -5)
_LINES_EXAMINED = 16
_LOOP_FACTOR = 3
_MOST_VERTICES_RECOUNTED = 1_000_000  # A looping essay is not worth scoring twice.
_TIDIED = "edits are out of order, repeated or oddly spaced, and were tidied"
_CREDITED_ONCE = "edits include two that fit one system edit, which was credited once"
_NOT_NEAR_ZERO = (
    "The score need not be near zero, since MaxMatch credits each gold deletion that they happen "
    "to make, and counts a long wrong stretch as one edit"
)


class Scored(NamedTuple):
    gold: Gold
    sentences: Array  # the gold's row for each prediction
    predictions: list[str]
    hypotheses: list[str]  # the same, as they were scored
    options: Options
    counts: AnnotatorCounts
    corpora: Array  # as for `choose_annotators`

    def source(self, row: int) -> str:
        return self.gold._encoded().source_text(self.sentences[row])


def warn_of_input(scored: Scored) -> tuple[str, ...]:
    """Give the warnings, with at most one about the predictions, and return their text."""
    tidying = _tidying(scored) if scored.options.tidies_gold else None
    instruction = instruction_in_sources(scored.gold._encoded())
    predictions = _untokenized(scored) or _mismatch(scored)
    for message in filter(None, (tidying, instruction)):
        warn(message, about_gold=True)
    if predictions and not instruction:
        warn(predictions)
    return tuple(filter(None, (tidying, instruction or predictions)))


def _tidying(scored: Scored) -> str | None:
    """Where the `standard` variant first parts from the NUS scorer, if the totals differ."""
    gold, sentences, _, hypotheses, options, counts, corpora = scored
    encoded = gold._encoded()
    withheld = counts.records["credit_withheld"].nonzero()[0]
    if not len(withheld) and not len(encoded.untidy):
        return None
    annotations = places_of(encoded.arrays.annotation_starts, sentences)
    doubtful = np.union1d(withheld, np.isin(annotations, encoded.untidy).nonzero()[0])
    doubtful = doubtful[counts.records["vertices"][doubtful] <= _MOST_VERTICES_RECOUNTED]
    rows = np.unique(np.searchsorted(counts.starts, doubtful, "right") - 1)
    if not len(rows):
        return None

    nus = counts.records.copy()
    nus[places_of(counts.starts, rows)] = count_edits(
        gold._encoded(tidy=False),
        sentences[rows],
        [hypotheses[row] for row in rows.tolist()],
        dataclasses.replace(options, variant="nus-master"),
    ).records
    ours, _ = choose_annotators(counts, corpora, options.beta)
    theirs, _ = choose_annotators(counts._replace(records=nus), corpora, options.beta)
    if np.array_equal(ours, theirs):
        return None
    fields = ["correct", "proposed", "gold"]
    record = np.argmax(nus[fields] != counts.records[fields])
    sentence = sentences[np.searchsorted(counts.starts, record, "right") - 1]
    cause = _TIDIED if annotations[record] in encoded.untidy else _CREDITED_ONCE
    return (
        f"{gold._place(sentence)} (sentence {sentence + 1}): annotator "
        f"{encoded.annotators[annotations[record]]}'s {cause}. "
        "The variant nus-master gives the NUS scorer's number"
    )


def _untokenized(scored: Scored) -> str | None:
    if scored.options.tokenize or (row := first_raw_row(scored.hypotheses, scored.source)) is None:
        return None
    return (
        f"the predictions look untokenized, as in line {row + 1}, which lowers the score. "
        'To split them as the sources are, use m2-metric score, or tokenize="source" in Python'
    )


def _mismatch(scored: Scored) -> str | None:
    """Predictions that are more, or other, than corrections of their sources."""
    if len(scored.predictions) <= 2:
        return None
    records, first_records = scored.counts.records, scored.counts.starts[:-1]
    lengths = lengths_of(scored.gold._encoded().arrays.sources.starts, scored.sentences)
    unlike = 2 * records["shared_tokens"][first_records] < lengths
    if scored.corpora.shape[1] == 1 and (shift := _shift(scored, unlike)):
        return shift

    # The rest is about most lines, which the few candidates for one source cannot show.
    rows = sample(len(scored.predictions), _LINES_EXAMINED)
    if len(set(scored.sentences[rows].tolist())) < FEWEST_LINES:
        return None
    faulty = np.minimum.reduceat(records["wrong_tokens"], first_records) > 0
    if 2 * faulty.sum() <= len(faulty):
        return None
    rows = sample(len(scored.predictions))
    suspects = [row for row in rows if faulty[row]]
    reason = "" if scored.options.matches_spans else f". {_NOT_NEAR_ZERO}"
    for state, holds in (("are empty", _is_empty), ("loop", _loops)):
        found = [row for row in suspects if holds(scored.hypotheses[row], lengths[row])]
        if 2 * len(found) > len(rows):
            return f"most predictions {state}, as in line {found[0] + 1}{reason}"
    lines = {row: (scored.predictions[row], scored.source(row)) for row in suspects}
    if wrapping := wrapping_of(lines, len(rows)):
        return wrapping
    if 2 * unlike.sum() > len(unlike):
        row = unlike.argmax()
        return (
            f"most predictions do not resemble their sources, such as line {row + 1}, "
            f"{excerpt(scored.predictions[row])}. Is this another corpus or another order, "
            f"or has the model failed?{reason[1:]}"
        )
    return None


def _is_empty(hypothesis: str, source_length: int) -> bool:
    return not hypothesis.strip()


def _loops(hypothesis: str, source_length: int) -> bool:
    if len(hypothesis) < 2 * _LOOP_FACTOR * source_length:  # A token and its space take two.
        return False
    tokens = hypothesis.split()
    pairs = set(itertools.pairwise(tokens))
    return len(tokens) > max(_LOOP_FACTOR * len(pairs), 2 * source_length)


def _shift(scored: Scored, unlike: Array) -> str | None:
    """Look for a run of predictions that are unlike their own sources but like nearby ones."""
    in_run = unlike[:-1] & unlike[1:]
    in_run[1:] &= ~unlike[:-2]
    for first in in_run.nonzero()[0][:_RUNS_EXAMINED].tolist():
        rows = first + unlike[first : first + _RUN_LENGTH].nonzero()[0]
        # A slip of a few lines that mends itself is the system's own error.
        enough = max(2, min(_RUN_LENGTH, len(unlike) - first) // 2 + 1)
        if len(rows) < enough:
            continue
        shifts = [_shift_of(scored, row) for row in rows.tolist()]
        if shift := next((shift for shift in shifts if shift and shifts.count(shift) >= enough), 0):
            return (
                f"the predictions look shifted against the gold from line {first + 1} on: "
                f"they match the sources {abs(shift)} {'later' if shift > 0 else 'earlier'}. "
                "Is a line missing or added?"
            )
    return None


def _shift_of(scored: Scored, row: int) -> int:
    tokens = set(scored.hypotheses[row].split())
    for shift in _SHIFTS:
        if 0 <= row + shift < len(scored.hypotheses):
            source = set(scored.source(row + shift).split())
            if 2 * len(tokens & source) > len(tokens | source):
                return shift
    return 0
