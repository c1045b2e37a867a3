"""The `evaluate.Metric`, a thin layer over `score`."""

import inspect
import json
import sys
from collections.abc import Iterable
from typing import Any

import datasets
import evaluate
from typing_extensions import Unpack

from .errors import M2Error, excerpt, warn
from .inputs.rows import Sentences
from .options import VARIANTS, Options, ScoringOptions
from .scoring.pending import Pending, Row, checked_rows
from .scoring.scorer import score

_DESCRIPTION = """\
M2 (MaxMatch) scores grammatical error correction. It finds the edits from each source sentence to
the system's output that best agree with an annotator's, and reports precision, recall and F-score.
"""
_INPUTS = """
Args:
    predictions: a string, or a list of tokens, for each sentence.
    references: for each sentence a correction or a list of them, with `sources`; or else an M2
        block for each sentence, or a Gold.
    sources: the sentences that were to be corrected, if the references are plain text.
    indices: optionally each row's place in the corpus. Rows are sorted by it, and repeats dropped.
    Any other keyword is a scoring option of m2_metric.score, such as beta or variant.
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

    filelock: Any
    rendez_vous_lock: Any

    def __init__(self, config_name: str | None = None, *arguments: Any, **keywords: Any) -> None:
        # The base class would swallow a misspelt option.
        own = keywords.keys() - inspect.signature(evaluate.EvaluationModule).parameters
        self._options: Any = {name: keywords.pop(name) for name in own}
        if config_name not in (None, "default"):
            if config_name not in VARIANTS:
                raise M2Error(
                    f"the config name must be a variant, one of {', '.join(VARIANTS)}, "
                    f"not {excerpt(config_name)}"
                )
            if self._options.setdefault("variant", config_name) != config_name:
                raise M2Error(f"the config name {config_name} and variant= disagree")
        Options.of(self._options)
        self._pending = Pending()
        self._timed_out: list[Row] = []
        self._warned_of_repeats = False
        super().__init__(config_name, *arguments, **keywords)

    def _info(self) -> evaluate.MetricInfo:
        string = datasets.Value("string")
        return evaluate.MetricInfo(
            description=_DESCRIPTION,
            citation=_CITATION,
            inputs_description=_INPUTS,
            features=datasets.Features(predictions=string, references=string),
        )

    def _feature_names(self) -> list[str]:
        # `evaluate.combine` demands every input named here and silently drops all others, and it
        # has no way to name optional ones. So look at what it was given.
        given = sys._getframe(1).f_locals.get("kwargs", {})
        return ["predictions", "references", *given.keys() & {"sources", "indices"}]

    def __len__(self) -> int:
        return len(self._pending.rows)

    def add(
        self,
        *,
        prediction: Any = None,
        reference: Any = None,
        sources: Any = None,
        indices: int | None = None,
        **other_names: Any,
    ) -> None:
        """Add one sentence."""
        # `evaluate.combine` passes single rows under the plural names.
        source = other_names.pop("source", sources)
        self.add_batch(
            predictions=[other_names.pop("predictions", prediction)],
            references=[other_names.pop("references", reference)],
            sources=None if source is None else [source],
            indices=None if indices is None else [indices],
            **other_names,
        )

    def add_batch(
        self,
        *,
        predictions: Sentences,
        references: Iterable[Any],
        sources: Sentences | None = None,
        indices: Iterable[int] | None = None,
    ) -> None:
        """Add sentences. If any is refused, none is added."""
        self._pending.add(checked_rows(predictions, references, sources, indices))

    def compute(
        self,
        *,
        predictions: Any = None,
        references: Any = None,
        sources: Sentences | None = None,
        indices: Iterable[int] | None = None,
        **options: Unpack[ScoringOptions],
    ) -> dict[str, float] | None:
        """Score the sentences added so far, then those given. Only process 0 gets the result."""
        options = self._options | options
        Options.of(options)
        given = any(rows is not None for rows in (predictions, references, sources, indices))
        if given and self.num_process == 1 and not len(self) and indices is None:
            return score(predictions, references, sources=sources, **options).as_dict()

        rows = checked_rows(predictions, references, sources, indices) if given else []
        corpus = Pending(self._pending.rows + rows)
        if self.num_process > 1:
            corpus = Pending(self._gather(corpus.rows))
        result = self._score(corpus, options) if self.process_id == 0 else None
        self._pending = Pending()
        return result

    def _score(self, corpus: Pending, options: ScoringOptions) -> dict[str, float]:
        if not corpus.rows:
            raise M2Error("nothing to score: pass predictions and references, or add them first")
        if not self._warned_of_repeats and (place := corpus.contested_place()) is not None:
            self._warned_of_repeats = True
            warn(
                f"index {place} came with different predictions, and only the first counts. "
                "To score several candidates for a source, use m2_metric.sentence_scores"
            )
        _, predictions, references, sources = zip(*corpus.in_corpus_order(), strict=True)
        plain_sources = None if sources[0] is None else sources
        return score(predictions, references, sources=plain_sources, **options).as_dict()

    def _gather(self, rows: list[Row]) -> list[Row]:
        """Hand this process's rows to process 0, which receives them all, rank by rank."""
        # After a time-out, a bare `compute` tries again, and new rows begin a new round.
        self._pending, self._timed_out = Pending(), rows or self._timed_out
        shards = self._exchange("rows", json.dumps(self._timed_out))
        # Without this wait, a quick process could overwrite a shard before process 0 reads it.
        self._exchange("done", "")
        self._timed_out = []
        return [Row(*row) for shard in shards for row in json.loads(shard)]

    def _exchange(self, stage: str, message: str) -> list[str]:
        experiment = self.experiment_id
        self.info.experiment_id = f"{experiment}-{stage}"
        try:
            super().add_batch(predictions=[message], references=[""])
            return super().compute() or []
        except ValueError as error:
            raise M2Error(
                f"the {self.num_process} processes did not meet within {self.timeout} s. They must "
                f"all call compute, and share cache_dir and an experiment_id of their own. {error}"
            ) from None
        finally:
            self.info.experiment_id = experiment
            # After a failure, the base class would keep this round's writer and locks for good.
            for lock in filter(None, (self.filelock, self.rendez_vous_lock)):
                lock.release()
            self.writer = self.filelock = self.rendez_vous_lock = None

    def _compute(self, predictions: list[str], references: list[str]) -> list[str]:
        """The base class passes on what the processes sent. This must not raise under its locks."""
        return predictions
