"""Run the checks, and keep the one message about the predictions that names the cause."""

import itertools
import re

import numpy as np

from ...engine.base.ragged import lengths_of
from ...errors import excerpt, warn
from ..tokenizing.detection import first_raw_row, sample
from .scored import Scored
from .shifts import shift_in
from .tidying import effect_of_tidying
from .wrappings import FEWEST_LINES, wrapping_of

_LOOP_FACTOR = 1.8
_FEWEST_ODD_LINES = 3  # in the sample
_ODD_NOTATIONS = {
    "curly quotes": re.compile("[“”]"),
    "a tokenizer's subword marks": re.compile("▁|@@ "),
    "accents that are separate characters (NFD)": re.compile("[\u0300-\u036f]"),
}
_NOT_NEAR_ZERO = (
    "The score need not be near zero, since MaxMatch credits each gold deletion that they happen "
    "to make, and counts a long wrong stretch as one edit"
)


def warn_of_input(scored: Scored) -> tuple[str, ...]:
    """Give the warnings, with at most one about the predictions, and return their text."""
    tidying = effect_of_tidying(scored) if scored.options.tidies_gold else None
    fault = scored.gold._fault
    predictions = _untokenized(scored)
    if len(scored.predictions) > 2:
        predictions = predictions or _mismatch(scored) or _odd_notation(scored)
    for message in filter(None, (tidying, fault)):
        warn(message, about_gold=True)
    if predictions and not fault:
        warn(predictions)
    return tuple(filter(None, (tidying, fault or predictions)))


def _untokenized(scored: Scored) -> str | None:
    if scored.options.tokenize or (row := first_raw_row(scored.hypotheses, scored.source)) is None:
        return None
    return (
        f"the predictions look untokenized, as in line {row + 1}, which lowers the score. "
        'To split them as the sources are, use m2-metric score, or tokenize="source" in Python'
    )


def _mismatch(scored: Scored) -> str | None:
    """Predictions that are more, or other, than corrections of their sources."""
    records, first_records = scored.counts.records, scored.counts.starts[:-1]
    lengths = lengths_of(scored.gold._encoded().arrays.sources.starts, scored.sentences)
    unlike = 2 * records["shared_tokens"][first_records] < lengths
    if scored.corpora.shape[1] == 1 and (shift := shift_in(scored, unlike)):
        return shift

    # The rest is about most lines, which the few candidates for one source cannot show.
    rows = sample(len(scored.predictions))
    if len(set(scored.sentences[rows].tolist())) < FEWEST_LINES:
        return None
    faulty = np.minimum.reduceat(records["wrong_tokens"], first_records) > 0
    if 2 * faulty.sum() <= len(faulty):
        return None
    suspects = [row for row in rows if faulty[row]]
    reason = "" if scored.options.matches_spans else f". {_NOT_NEAR_ZERO}"
    for state, holds in (("are empty", _is_empty), ("loop", _loops)):
        found = [row for row in suspects if holds(scored.hypotheses[row], lengths[row])]
        if 2 * len(found) > len(rows):
            return f"most predictions {state}, as in line {found[0] + 1}{reason}"
    lines = {row: (scored.predictions[row], scored.source(row)) for row in suspects}
    if wrapping := wrapping_of(lines, len(rows), "predictions"):
        return wrapping
    if 2 * unlike.sum() > len(unlike):
        row = unlike.argmax()
        return (
            f"most predictions do not resemble their sources, such as line {row + 1}, "
            f"{excerpt(scored.predictions[row])}. Is this another corpus or another order, "
            f"or has the model failed?{reason[1:]}"
        )
    return None


def _odd_notation(scored: Scored) -> str | None:
    """Characters that many predictions have, and that the gold hardly knows."""
    texts = {row: scored.hypotheses[row] for row in sample(len(scored.hypotheses))}
    texts = {row: text for row, text in texts.items() if not text.isascii() or "@@" in text}
    for notation, pattern in _ODD_NOTATIONS.items():
        rows = [row for row, text in texts.items() if pattern.search(text)]
        blocks = (scored.gold[scored.sentences[row]] for row in rows)
        if len(rows) >= _FEWEST_ODD_LINES and not any(map(pattern.search, blocks)):
            return (
                f"the predictions have {notation}, such as line {rows[0] + 1}, and the gold does "
                "not. Each counts as a wrong edit"
            )
    return None


def _is_empty(hypothesis: str, source_length: int) -> bool:
    return not hypothesis.strip()


def _loops(hypothesis: str, source_length: int) -> bool:
    if len(hypothesis) < 2 * _LOOP_FACTOR * source_length:  # A token and its space take two.
        return False
    tokens = hypothesis.split()
    pairs = set(itertools.pairwise(tokens))
    return len(tokens) > _LOOP_FACTOR * max(len(pairs), source_length, 2)
