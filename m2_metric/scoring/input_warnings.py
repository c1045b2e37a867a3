"""Warnings about input that scores without error but is probably not what its owner meant."""

import numpy as np

from ..engine.base.jit import Array
from ..engine.base.ragged import lengths_of
from ..engine.batches import AnnotatorCounts
from ..engine.encoded_gold import EncodedGold
from ..errors import warn
from .gold import Gold
from .retokenize import is_mark

_SAMPLE = 24
_RUNS_EXAMINED = 12
_RUN_LENGTH = 10
_SHIFTS = (1, -1, 2, -2, 3, -3, 4, -4, 5, -5)
_TIDIED = "edits are out of order, repeated or oddly spaced, and were tidied"
_CREDITED_ONCE = "edits include two that fit one system edit, which was credited once"


def warn_if_tidying_matters(gold: Gold, sentences: Array, outcomes: AnnotatorCounts) -> None:
    """For the `standard` variant: say where it first parts from the NUS scorer."""
    packed = gold.packed()
    findings = [(*packed.first_untidy, _TIDIED)] if packed.first_untidy else []
    for record in outcomes.records["credit_withheld"].nonzero()[0][:1]:
        row = np.searchsorted(outcomes.starts, record, "right") - 1
        annotation = packed.arrays.annotation_starts[sentences[row]] + record - outcomes.starts[row]
        findings.append((sentences[row], packed.annotators[annotation], _CREDITED_ONCE))
    if findings:
        sentence, annotator, cause = min(findings)
        warn(
            f"{gold.place(sentence)} (sentence {sentence + 1}): annotator {annotator}'s {cause}. "
            "The variant nus-master gives the NUS scorer's number",
            about_gold=True,
        )


def warn_if_untokenized(gold: EncodedGold, sentences: Array, predictions: list[str]) -> None:
    sample = range(0, len(predictions), len(predictions) // _SAMPLE + 1)
    rows = [
        row for row in sample if _looks_untokenized(gold.source(sentences[row]), predictions[row])
    ]
    if 4 * len(rows) > len(sample):
        warn(
            f"the predictions look untokenized, as in line {rows[0] + 1}, which lowers the score. "
            'Pass tokenize="source" (m2-metric score --tokenize source), '
            'or "char" for character-level gold'
        )


def _looks_untokenized(source: list[str], prediction: str) -> bool:
    tokens, known = prediction.split(), set(source)
    if 0 < 4 * len(tokens) < len(source):  # The source's text, but with hardly any spaces?
        return len(set(prediction) & known) > len(known) / 2
    return any(
        token[-1] in known and is_mark(token[-1]) and token[:-1].isalpha()
        for token in set(tokens) - known
    )


def warn_if_shifted(gold: EncodedGold, hypotheses: list[str], outcomes: AnnotatorCounts) -> None:
    """Look for a run of predictions that are unlike their own sources but like nearby ones."""
    shared = outcomes.records["shared_tokens"][outcomes.starts[:-1]]
    unlike = 2 * shared < lengths_of(gold.arrays.sources.starts)
    in_run = unlike[:-1] & unlike[1:]
    in_run[1:] &= ~unlike[:-2]
    for first in in_run.nonzero()[0][:_RUNS_EXAMINED].tolist():
        rows = first + unlike[first : first + _RUN_LENGTH].nonzero()[0]
        # A slip of a few lines that mends itself is the system's own error.
        enough = max(2, min(_RUN_LENGTH, len(hypotheses) - first) // 2 + 1)
        if len(rows) < enough:
            continue
        shifts = [_shift_of(gold, hypotheses, row) for row in rows.tolist()]
        if shift := next((shift for shift in shifts if shift and shifts.count(shift) >= enough), 0):
            warn(
                f"the predictions look shifted against the gold from line {first + 1} on: "
                f"they match the sources {abs(shift)} {'later' if shift > 0 else 'earlier'}. "
                "Is a line missing or added?"
            )
            return


def _shift_of(gold: EncodedGold, hypotheses: list[str], row: int) -> int:
    tokens = set(hypotheses[row].split())
    for shift in _SHIFTS:
        if 0 <= row + shift < len(hypotheses):
            source = set(gold.source(row + shift))
            if 2 * len(tokens & source) > len(tokens | source):
                return shift
    return 0
