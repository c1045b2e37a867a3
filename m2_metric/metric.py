"""The `evaluate.Metric`, a thin layer over `score`."""

import inspect
import json
from collections.abc import Iterable
from typing import Any

import datasets
import evaluate

from .errors import M2Error
from .inputs.rows import Sentences
from .options import Options
from .scoring.gold import References
from .scoring.pending import Row, checked_rows, in_corpus_order
from .scoring.scorer import score

_DESCRIPTION = """\
M2 (MaxMatch) scores grammatical error correction. It finds the edits from each source sentence to
the system's output that best agree with an annotator's, and reports precision, recall and F-score.
"""
_INPUTS = """
Args:
    predictions: a tokenized string, or a list of tokens, for each sentence.
    references: an M2 block for each sentence, or a Gold.
    indices: optionally each row's place in the corpus. Rows are sorted by it, and repeats dropped.
    beta, max_unchanged_words, ignore_whitespace_casing, variant, tokenize: as for m2_metric.score.
Returns:
    precision, recall, f0.5 (the key follows beta), and the counts correct, proposed and gold.
"""
_CITATION = """\
@inproceedings{dahlmeier-ng-2012-better,
    title = "Better Evaluation for Grammatical Error Correction",
    author = "Dahlmeier, Daniel and Ng, Hwee Tou",
    booktitle = "Proceedings of NAACL-HLT",
    year = "2012",
}
"""


class M2(evaluate.Metric):  # type: ignore[misc]
    """The M2 score. Added rows wait in memory; evaluate's Arrow files only join processes."""

    def __init__(self, *arguments: Any, **keywords: Any) -> None:
        # The base class would swallow a misspelt option.
        own = keywords.keys() - inspect.signature(evaluate.EvaluationModule).parameters
        self._options = {name: keywords.pop(name) for name in own}
        Options.of(self._options)
        self._pending: list[Row] = []
        super().__init__(*arguments, **keywords)
        self._experiment, self._gatherings = self.experiment_id, 0

    def _info(self) -> evaluate.MetricInfo:
        string = datasets.Value("string")
        return evaluate.MetricInfo(
            description=_DESCRIPTION,
            citation=_CITATION,
            inputs_description=_INPUTS,
            features=datasets.Features(predictions=string, references=string),
        )

    def __len__(self) -> int:
        return len(self._pending)

    def add(
        self,
        *,
        prediction: Any = None,
        reference: Any = None,
        indices: int | None = None,
        **plural: Any,
    ) -> None:
        """Add one sentence."""
        # `evaluate.combine` passes single rows under the plural names.
        self.add_batch(
            predictions=[plural.pop("predictions", prediction)],
            references=[plural.pop("references", reference)],
            indices=None if indices is None else [indices],
            **plural,
        )

    def add_batch(
        self,
        *,
        predictions: Sentences,
        references: References,
        indices: Iterable[int] | None = None,
    ) -> None:
        """Add sentences. If any is refused, none is added."""
        self._pending += checked_rows(predictions, references, indices, self._pending)

    def compute(
        self,
        *,
        predictions: Any = None,
        references: Any = None,
        indices: Iterable[int] | None = None,
        **options: Any,
    ) -> dict[str, float] | None:
        """Score the sentences added so far, then those given. Only process 0 gets the result."""
        options = self._options | options
        Options.of(options)
        given = predictions is not None or references is not None or indices is not None
        if given and self.num_process == 1 and not self._pending and indices is None:
            return score(predictions, references, **options).as_dict()

        rows = self._pending + (
            checked_rows(predictions, references, indices, self._pending) if given else []
        )
        if self.num_process > 1:
            rows = self._gather(rows)
        if self.process_id == 0 and not rows:
            raise M2Error("nothing to score: pass predictions and references, or add them first")
        result = (
            score(*in_corpus_order(rows), **options).as_dict() if self.process_id == 0 else None
        )
        self._pending = []
        return result

    def _gather(self, rows: list[Row]) -> list[Row]:
        """Hand this process's rows to process 0, which receives them all, rank by rank."""
        # Fresh file names, or a quick process could overwrite a shard before process 0 reads it.
        self._gatherings += 1
        self.info.experiment_id = f"{self._experiment}-{self._gatherings}"
        super().add_batch(predictions=[json.dumps(rows)], references=[""])
        self._shards: list[str] = []
        # The base class hands the shards to `_compute`, which must not raise while it holds locks.
        super().compute()
        return [Row(*row) for shard in self._shards for row in json.loads(shard)]

    def _compute(self, predictions: list[str], references: list[str]) -> None:
        self._shards = predictions
