"""A corpus score."""

import dataclasses
from typing import Any

import numpy as np

from ..engine.annotators import choose_annotators
from ..engine.driver import count_edits
from ..engine.records import AnnotatorCounts
from ..options import Options
from .corpus import Counts
from .gold import Gold
from .sentences import ScoredRows, SentenceResults


class Result:
    """What `score` returns. `warnings` has the text of each M2Warning that it gave."""

    def __init__(
        self, gold: Gold, hypotheses: list[str], counts: AnnotatorCounts, options: Options
    ) -> None:
        self.gold, self.hypotheses, self.options = gold, hypotheses, options
        self.warnings: tuple[str, ...] = ()
        self._counts = counts
        in_order = np.arange(len(hypotheses)).reshape(-1, 1)
        totals, self._chosen = choose_annotators(counts, in_order, options.beta)
        self.counts = Counts(*totals[0].tolist())._with_beta(options.beta)
        self.precision, self.recall = self.counts.precision, self.counts.recall
        self.f_score = self.counts.f_score()

    @property
    def signature(self) -> str:
        """Everything besides the predictions that the score depends on."""
        return self.options.signature(self.gold.digest)

    @property
    def sentences(self) -> SentenceResults:
        """The details of each sentence, which are worked out when asked for."""
        rows = ScoredRows(self.gold, self.hypotheses, self.options, self._counts, self._chosen)
        return SentenceResults(rows, "nus")

    def as_dict(self) -> dict[str, float]:
        """The scores and counts, under the keys that the metric uses."""
        return self.counts.as_dict()

    def __reduce__(self) -> tuple[Any, ...]:
        # Only the inputs are stored, so that any later version can load it.
        inputs = self.gold, self.hypotheses, dataclasses.asdict(self.options)
        return _rescore, inputs, {"warnings": self.warnings}

    def __repr__(self) -> str:
        return f"<Result {self.as_dict()}>"


def _rescore(gold: Gold, hypotheses: list[str], keywords: dict[str, Any]) -> Result:
    """Stored results name this function, so it must stay here."""
    options = Options(**keywords)
    encoded = gold._encoded(tidy=options.tidies_gold)
    counts = count_edits(encoded, np.arange(len(gold)), hypotheses, options)
    return Result(gold, hypotheses, counts, options)
