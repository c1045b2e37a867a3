"""Choose for each sentence the annotator who does most for the corpus's running F-score."""

from typing import Any

import numpy as np

from .base.jit import Array, compiled, entry_point, unsigned
from .batches import AnnotatorCounts

Merit = tuple[float, int, float]  # of an annotator: the running F, then the tie-breaks


def choose_annotators(
    outcomes: AnnotatorCounts, corpora: Array, beta: float
) -> tuple[Array, Array]:
    """Score corpora side by side: column c of `corpora` lists the hypotheses of corpus c in order.

    Return each corpus's total counts, and for each hypothesis the outcome last chosen for it.
    """
    totals = np.zeros((corpora.shape[1], 3), np.int64)
    chosen = np.empty(len(outcomes.starts) - 1, np.int64)
    _choose(outcomes.records, outcomes.starts, corpora, beta * beta, totals, chosen)
    return totals, chosen


@entry_point
def _choose(
    records: Array, starts: Array, corpora: Array, beta_squared: float, totals: Array, chosen: Array
) -> None:
    for place in range(corpora.shape[0]):
        for corpus in range(corpora.shape[1]):
            hypothesis, total = unsigned(corpora[place, corpus]), totals[corpus]
            best, end = starts[hypothesis], starts[hypothesis + unsigned(1)]
            if end - best > 1:
                best_merit = _merit(total, records[unsigned(best)], beta_squared)
                for outcome in range(best + 1, end):
                    merit = _merit(total, records[unsigned(outcome)], beta_squared)
                    if _exceeds(merit, best_merit):
                        best, best_merit = outcome, merit
            chosen[hypothesis], record = best, records[unsigned(best)]
            total[0] += record.correct
            total[1] += record.proposed
            total[2] += record.gold


@compiled
def _merit(total: Array, record: Any, beta_squared: float) -> Merit:
    correct = total[0] + record.correct
    divisor = beta_squared * (total[2] + record.gold) + (total[1] + record.proposed)
    return (1 + beta_squared) * correct / divisor if divisor else 1.0, correct, -divisor


@compiled
def _exceeds(one: Merit, other: Merit) -> bool:
    """`one > other`, which Numba would compile to slower code."""
    if one[0] != other[0]:
        return one[0] > other[0]
    return one[1] > other[1] or (one[1] == other[1] and one[2] > other[2])
