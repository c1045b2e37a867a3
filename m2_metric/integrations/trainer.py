"""A `compute_metrics` for Seq2SeqTrainer."""

import itertools
from collections.abc import Callable, Mapping
from typing import Any

from ..errors import M2Error, excerpt, warn
from ..options import Options
from ..scoring.scorer import score
from .evaluation_sets import EvaluationSet, Generated, Ids, identify, without_padding


def make_compute_metrics(
    tokenizer: Any, eval_dataset: Any, **options: Any
) -> Callable[..., dict[str, float]]:
    """A `compute_metrics` that gives the M2 score of the generations, in dataset order.

    `eval_dataset` is the tokenized set, with its `m2` column, or a dict of such sets. The options
    are those of `score`.
    """
    return _ComputeMetrics(tokenizer, eval_dataset, options)


class _ComputeMetrics:
    def __init__(self, tokenizer: Any, eval_dataset: Any, options: dict[str, Any]) -> None:
        retokenizes = Options.of(options).tokenize is not None
        self._tokenizer, self._options = tokenizer, options
        named = (
            eval_dataset if isinstance(eval_dataset, Mapping) else {"eval_dataset": eval_dataset}
        )
        self._sets = [
            EvaluationSet(name, rows, tokenizer.pad_token_id) for name, rows in named.items()
        ]
        self._received: list[Generated] = []
        self._warned_of_cuts = False
        self._warn_of_lost_sources(ignore_spaces=retokenizes)
        score([""], ["S"])  # Compile now, not in the middle of the first evaluation.

    def __call__(self, prediction: Any, compute_result: bool = True) -> dict[str, float]:
        """With `batch_eval_metrics`, the Trainer calls this for every batch."""
        received, self._received = self._received, []
        received += self._unpack(prediction)
        if not compute_result:
            self._received = received
            return {}
        gold, generations = identify(received, self._sets)
        cut = sum(row.is_cut for row in received[: len(gold)])
        if cut and not self._warned_of_cuts:
            self._warned_of_cuts = True
            warn(
                f"{cut} of {len(gold)} generations were cut by the length limit. "
                "Unless the model is looping, raise generation_max_length"
            )
        return score(generations, gold, **self._options).as_dict()

    def _unpack(self, prediction: Any) -> list[Generated]:
        if prediction.label_ids is None:
            raise M2Error(
                "no labels arrived: the rows need the `labels` column by which they are recognized"
            )
        inputs = getattr(prediction, "inputs", None)
        inputs = inputs["input_ids"] if isinstance(inputs, Mapping) else inputs
        padding = self._tokenizer.pad_token_id
        generations = _id_rows(prediction.predictions, None)
        labels = _id_rows(prediction.label_ids, padding)
        sources = [None] * len(labels) if inputs is None else _id_rows(inputs, padding)
        end = self._tokenizer.eos_token_id
        # Some models begin with the end token, so the first place does not count.
        cuts = [end is not None and end not in generation[1:] for generation in generations]
        rows = zip(self._decode(generations), cuts, labels, sources, strict=True)
        return list(itertools.starmap(Generated, rows))

    def _decode(self, rows: list[Ids]) -> list[str]:
        # The clean-up would undo the tokenization, turning "do n't" into "don't".
        texts: list[str] = self._tokenizer.batch_decode(
            list(map(list, rows)), skip_special_tokens=True, clean_up_tokenization_spaces=False
        )
        return texts

    def _warn_of_lost_sources(self, *, ignore_spaces: bool) -> None:
        sources = [source for rows in self._sets for source in rows.gold.sources]
        decoded = self._decode(self._tokenizer(sources, verbose=False)["input_ids"])
        space = "" if ignore_spaces else " "
        lost = [
            source
            for source, back in zip(sources, decoded, strict=True)
            if space.join(source.split()) != space.join(back.split())
        ]
        if lost:
            warn(
                f"the tokenizer cannot round-trip {len(lost)} of {len(sources)} sources, "
                f"such as {excerpt(lost[0])}. What it changes will count as edits"
            )


def _id_rows(value: Any, padding: int | None) -> list[Ids]:
    """The rows of an array, a tensor or a list of either, without the Trainer's filler."""
    rows: list[Ids] = []
    for batch in value if isinstance(value, list) else [value]:
        if getattr(batch, "ndim", None) != 2:
            raise M2Error(
                "the Trainer passed logits, not generated tokens: set predict_with_generate=True"
            )
        rows += [without_padding(row, padding) for row in batch.tolist()]
    return rows
