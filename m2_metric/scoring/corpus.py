"""From counts per sentence and annotator to the corpus's precision, recall and F."""

from typing import NamedTuple

import numpy as np

from .batches import Outcomes
from .jit import Array, entry_point


class Counts(NamedTuple):
    correct: int
    proposed: int
    gold: int

    @property
    def precision(self) -> float:
        return self.correct / self.proposed if self.proposed else 1.0

    @property
    def recall(self) -> float:
        return self.correct / self.gold if self.gold else 1.0

    def f_score(self, beta: float = 0.5) -> float:
        precision, recall = self.precision, self.recall
        divisor = beta * beta * precision + recall
        return (1.0 + beta * beta) * precision * recall / divisor if divisor else 0.0


def choose_annotators(outcomes: Outcomes, corpora: Array, beta: float) -> tuple[Array, Array]:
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
            hypothesis, total = corpora[place, corpus], totals[corpus]
            best, best_merit = 0, (-1.0, 0, 0.0)
            for outcome in range(starts[hypothesis], starts[hypothesis + 1]):
                correct = total[0] + records[outcome].correct
                divisor = beta_squared * (total[2] + records[outcome].gold) + (total[1] + records[outcome].proposed)
                merit = ((1 + beta_squared) * correct / divisor if divisor else 1.0, correct, -divisor)
                if merit > best_merit:
                    best, best_merit = outcome, merit
            chosen[hypothesis] = best
            total[0] += records[best].correct
            total[1] += records[best].proposed
            total[2] += records[best].gold
