"""A corpus score, and the details behind it, which are worked out when asked for."""

import dataclasses
import functools
import itertools
from collections.abc import Sequence
from typing import Any, overload

import numpy as np

from ..engine.annotators import choose_annotators
from ..engine.batches import AnnotatorCounts, count_edits
from ..inputs.m2_format import Block, parse_block, tidied
from ..options import Options
from .corpus import Counts
from .edits import Edit, GoldEdit, edits_from
from .gold import Gold

_LONGEST_PAGE = 512


class Result:
    """What `score` returns."""

    def __init__(
        self, gold: Gold, hypotheses: list[str], outcomes: AnnotatorCounts, options: Options
    ) -> None:
        self.gold, self.hypotheses = gold, hypotheses
        self.outcomes, self.options = outcomes, options
        in_order = np.arange(len(hypotheses)).reshape(-1, 1)
        totals, self._chosen = choose_annotators(outcomes, in_order, options.beta)
        self.counts = Counts(*totals[0].tolist())
        self.precision, self.recall = self.counts.precision, self.counts.recall
        self.f_score = self.counts.f_score(options.beta)
        self._page: tuple[range, list[list[list[int]]]] = (range(0), [])

    @property
    def signature(self) -> str:
        """Everything besides the predictions that the score depends on."""
        return self.options.signature(self.gold.digest)

    @property
    def sentences(self) -> Sequence["SentenceResult"]:
        return _Sentences(self)

    def as_dict(self) -> dict[str, float]:
        """The scores and counts, under the keys that the metric uses."""
        return self.counts.as_dict(self.options.beta)

    def __reduce__(self) -> tuple[Any, ...]:
        # Only the inputs are stored, so that any later version can load it.
        return _rescore, (self.gold, self.hypotheses, dataclasses.asdict(self.options))

    def __repr__(self) -> str:
        return f"<Result {self.as_dict()}>"

    def _proposals(self, index: int) -> list[list[list[int]]]:
        """The sentence's proposal records, for each of its annotators."""
        rows, page = self._page
        if index not in rows:
            # A reader who goes in order gets ever longer pages, which spreads the cost of a call.
            size = min(2 * len(rows), _LONGEST_PAGE) if rows and index == rows.stop else 1
            hypotheses = self.hypotheses[index : index + size]
            rows = range(index, index + len(hypotheses))
            gold = self.gold.packed(tidy=self.options.is_standard)
            found = count_edits(gold, np.array(rows), hypotheses, self.options, with_edits=True)
            proposals = iter(found.proposals.tolist())
            page = [
                list(itertools.islice(proposals, count))
                for count in found.records["proposals"].tolist()
            ]
            self._page = rows, page
        first, end = self.outcomes.starts[index : index + 2] - self.outcomes.starts[rows.start]
        return page[first:end]


def _rescore(gold: Gold, hypotheses: list[str], keywords: dict[str, Any]) -> Result:
    options = Options(**keywords)
    packed = gold.packed(tidy=options.is_standard)
    outcomes = count_edits(packed, np.arange(len(gold)), hypotheses, options)
    return Result(gold, hypotheses, outcomes, options)


class SentenceResult:
    """One sentence of a Result."""

    def __init__(self, result: Result, index: int) -> None:
        self._result, self.index = result, index
        self._outcomes = slice(*result.outcomes.starts[index : index + 2].tolist())

    @property
    def source(self) -> list[str]:
        return self._block.tokens

    @property
    def hypothesis(self) -> list[str]:
        """The prediction's tokens, as they were scored."""
        return self._result.hypotheses[self.index].split()

    @property
    def annotator(self) -> int:
        """The annotator chosen for the corpus score."""
        return int(self._result.gold.packed().annotators[self._result._chosen[self.index]])

    @property
    def by_annotator(self) -> dict[int, Counts]:
        annotators = self._result.gold.packed().annotators[self._outcomes].tolist()
        records = self._result.outcomes.records[self._outcomes].tolist()
        return {
            annotator: Counts(*record[:3])
            for annotator, record in zip(annotators, records, strict=True)
        }

    @property
    def counts(self) -> Counts:
        return self.by_annotator[self.annotator]

    @property
    def edits(self) -> list[Edit]:
        """The system's edits, as matched against the chosen annotator."""
        return self.edits_for(self.annotator)

    @property
    def gold_edits(self) -> list[GoldEdit]:
        return self.gold_edits_for(self.annotator)

    def edits_for(self, annotator: int) -> list[Edit]:
        proposals = dict(zip(self._block.edits, self._result._proposals(self.index), strict=True))
        return edits_from(proposals[annotator], self.source, self.hypothesis)

    def gold_edits_for(self, annotator: int) -> list[GoldEdit]:
        edits = self._block.edits[annotator]
        return [
            GoldEdit(start, end, " ".join(self.source[start:end]), corrections, error_type)
            for start, end, corrections, error_type in (
                tidied(edits) if self._result.options.is_standard else edits
            )
        ]

    @functools.cached_property
    def _block(self) -> Block:
        return parse_block(self._result.gold[self.index])

    def __repr__(self) -> str:
        return f"<SentenceResult {self.index}: annotator {self.annotator}, {self.counts}>"


class _Sentences(Sequence[SentenceResult]):
    def __init__(self, result: Result) -> None:
        self._result = result

    def __len__(self) -> int:
        return len(self._result.hypotheses)

    @overload
    def __getitem__(self, index: int) -> SentenceResult: ...
    @overload
    def __getitem__(self, index: slice) -> list[SentenceResult]: ...
    def __getitem__(self, index: int | slice) -> SentenceResult | list[SentenceResult]:
        rows = range(len(self))
        if isinstance(index, slice):
            return [SentenceResult(self._result, row) for row in rows[index]]
        return SentenceResult(self._result, rows[index])
