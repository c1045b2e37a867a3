"""A `compute_metrics` for Seq2SeqTrainer."""

from collections.abc import Callable, Mapping
from typing import Any

from typing_extensions import Unpack

from ....options import Options, ScoringOptions
from ..answers import Postprocess, answers_in
from ..gold_columns import GoldColumns
from ..validation_set import ValidationSet, decode
from .arrivals import Arrival, arrivals_in, without_padding
from .output_checks import count_cut, refuse_echoed_prompts, refuse_teacher_forcing
from .row_matching import identify
from .tokenized_set import TokenizedSet


def make_compute_metrics(
    tokenizer: Any,
    eval_dataset: Any,
    *,
    source_column: str | None = None,
    reference_column: str | None = None,
    postprocess: Postprocess | None = None,
    **options: Unpack[ScoringOptions],
) -> Callable[..., dict[str, float]]:
    """A `compute_metrics` that gives the M2 score of the generations, in dataset order.

    Args:
        eval_dataset: the tokenized set, which keeps its `m2` column or its sources and plain
            references; or a dict of such sets.
        source_column, reference_column: where the plain text is, if the names are not usual ones.
        postprocess: cleans each decoded generation.
        options: those of `score`.
    """
    Options.of(options)
    named = eval_dataset if isinstance(eval_dataset, Mapping) else {"eval_dataset": eval_dataset}
    columns = GoldColumns(source_column, reference_column)
    sets = [
        TokenizedSet(ValidationSet(name, rows, columns, options), tokenizer)
        for name, rows in named.items()
    ]
    return _ComputeMetrics(tokenizer, sets, postprocess)


class _ComputeMetrics:
    def __init__(
        self, tokenizer: Any, sets: list[TokenizedSet], postprocess: Postprocess | None
    ) -> None:
        self._tokenizer, self._sets, self._postprocess = tokenizer, sets, postprocess
        self._received: list[Arrival] = []

    def __call__(self, prediction: Any, compute_result: bool = True) -> dict[str, float]:
        """With `batch_eval_metrics`, the Trainer calls this for every batch."""
        received, self._received = self._received, []
        received += arrivals_in(prediction)
        if not compute_result:
            self._received = received
            return {}
        tokenizer = self._tokenizer
        refuse_teacher_forcing(received, tokenizer)
        rows, outputs = identify(received, self._sets, tokenizer.pad_token_id)
        refuse_echoed_prompts(outputs, rows.inputs, tokenizer)
        cut = count_cut(outputs, rows.copy_lengths, tokenizer)
        texts = decode(tokenizer, [without_padding(output, None) for output in outputs])
        return rows.dev.metrics(answers_in(texts, self._postprocess), cut)
