"""Choose for each sentence the annotator who does most for the corpus's running F-score."""

from typing import Any, NamedTuple

import numpy as np

from .base.jit import Array, compiled, entry_point, unsigned
from .records import AnnotatorCounts

Edits = tuple[float, float, float]  # correct, proposed, gold
Merit = tuple[float, float, float]  # of an annotator: the running F, then the tie-breaks

_MORE_THAN_ANY_GAP = 2.0**22  # between two annotators' numbers of edits in a sentence


class Weighing(NamedTuple):
    beta_squared: float
    as_errant: bool


def _weighing(counts: AnnotatorCounts, beta: float) -> Weighing:
    return Weighing(beta * beta, counts.matches_spans)


def choose_annotators(
    outcomes: AnnotatorCounts, corpora: Array, beta: float
) -> tuple[Array, Array]:
    """Score corpora side by side: column c of `corpora` lists the hypotheses of corpus c in order.

    Return each corpus's total counts, and for each hypothesis the outcome last chosen for it.
    """
    totals = np.zeros((corpora.shape[1], 3), np.int64)
    chosen = np.empty(len(outcomes.starts) - 1, np.int64)
    _choose(outcomes.records, outcomes.starts, corpora, _weighing(outcomes, beta), totals, chosen)
    return totals, chosen


@entry_point
def _choose(
    records: Array, starts: Array, corpora: Array, weighing: Weighing, totals: Array, chosen: Array
) -> None:
    for place in range(corpora.shape[0]):
        for corpus in range(corpora.shape[1]):
            hypothesis, total = unsigned(corpora[place, corpus]), totals[corpus]
            best, end = starts[hypothesis], starts[hypothesis + unsigned(1)]
            if end - best > 1:
                best_merit = _merit(_plus(total, records[unsigned(best)]), weighing)
                for outcome in range(best + 1, end):
                    merit = _merit(_plus(total, records[unsigned(outcome)]), weighing)
                    if _exceeds(merit, best_merit):
                        best, best_merit = outcome, merit
            chosen[hypothesis], record = best, records[unsigned(best)]
            total[0] += record.correct
            total[1] += record.proposed
            total[2] += record.gold


@compiled
def _plus(total: Array, record: Any) -> Edits:
    return total[0] + record.correct, total[1] + record.proposed, total[2] + record.gold


def mixed_totals(
    first: AnnotatorCounts, second: AnnotatorCounts, mixes: Array, beta: float
) -> Array:
    """The totals that `choose_annotators` would give for mixes of two systems' hypotheses.

    Mix m takes sentence s from the second system where `mixes[s, m]` is true. All mixes meet the
    same sentence at the same time, so the processor can do several in one instruction.
    """
    totals, best = np.zeros((2, 3, mixes.shape[1]))
    _choose_in_mixes(
        first.records, second.records, first.starts, mixes, _weighing(first, beta), totals, best
    )
    return totals.T


@entry_point
def _choose_in_mixes(
    first: Array,
    second: Array,
    starts: Array,
    mixes: Array,
    weighing: Weighing,
    totals: Array,
    best: Array,
) -> None:
    for sentence in range(len(mixes)):
        takes_second, start = mixes[sentence], starts[sentence]
        one, other = _edits(first[start]), _edits(second[start])
        for mix in range(len(takes_second)):
            _store(best, mix, _added(totals, mix, other if takes_second[mix] else one))

        for outcome in range(start + 1, starts[sentence + 1]):
            one, other = _edits(first[outcome]), _edits(second[outcome])
            if one == _edits(first[start]) and other == _edits(second[start]):
                continue  # This annotator can only tie with the first.
            for mix in range(len(takes_second)):
                rival = _added(totals, mix, other if takes_second[mix] else one)
                held = best[0, mix], best[1, mix], best[2, mix]
                wins = _exceeds(_merit(rival, weighing), _merit(held, weighing))
                _store(best, mix, rival if wins else held)

        for mix in range(len(takes_second)):
            _store(totals, mix, (best[0, mix], best[1, mix], best[2, mix]))


@compiled
def _edits(record: Any) -> Edits:
    return float(record.correct), float(record.proposed), float(record.gold)


@compiled
def _added(totals: Array, mix: int, edits: Edits) -> Edits:
    return totals[0, mix] + edits[0], totals[1, mix] + edits[1], totals[2, mix] + edits[2]


@compiled
def _store(totals: Array, mix: int, edits: Edits) -> None:
    totals[0, mix], totals[1, mix], totals[2, mix] = edits


@compiled
def _merit(total: Edits, weighing: Weighing) -> Merit:
    correct, proposed, gold = total
    divisor = weighing.beta_squared * gold + proposed
    f_score = (1 + weighing.beta_squared) * correct / divisor if divisor else 1.0
    if weighing.as_errant:  # F to four places; then the fewest wrong; then the fewest missed
        return np.rint(10_000 * f_score), correct, -(proposed * _MORE_THAN_ANY_GAP + gold)
    return f_score, correct, -divisor


@compiled
def _exceeds(one: Merit, other: Merit) -> bool:
    """`one > other`, which Numba would compile to slower code."""
    if one[0] != other[0]:
        return one[0] > other[0]
    return one[1] > other[1] or (one[1] == other[1] and one[2] > other[2])
