"""Read what the Trainer hands to `compute_metrics`."""

from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from ....errors import M2Error

IGNORED = -100  # the Trainer's filler
USE_THE_CALLBACK = "use m2_metric.M2Callback, which generates for any model"

Ids = tuple[int, ...]


class Arrival(NamedTuple):
    """One row, still padded."""

    output: Ids
    labels: Ids
    inputs: Ids | None


def without_padding(ids: Iterable[int], padding: int | None) -> Ids:
    return tuple([token for token in ids if token not in (IGNORED, padding)])


def arrivals_in(prediction: Any) -> list[Arrival]:
    if prediction.label_ids is None:
        raise M2Error(
            "no labels arrived: the rows need the `labels` column by which they are recognized"
        )
    outputs, labels = _id_rows(prediction.predictions), _id_rows(prediction.label_ids)
    per_row, spare = divmod(len(outputs), len(labels))
    if spare:
        raise M2Error(f"{len(outputs)} generations arrived for {len(labels)} rows")
    given = getattr(prediction, "inputs", None)
    given = given["input_ids"] if isinstance(given, Mapping) else given
    inputs: list[Any] = [] if given is None else _id_rows(given)
    if len(inputs) != len(labels):  # `batch_eval_metrics` does not gather them from the processes.
        inputs = [None] * len(labels)
    # With `num_return_sequences`, a row's first generation is its best.
    return list(map(Arrival, outputs[::per_row], labels, inputs))


def _id_rows(value: Any) -> list[Ids]:
    """The rows of an array, a tensor or a list of either."""
    rows: list[Ids] = []
    for batch in value if isinstance(value, list) else [value]:
        if getattr(batch, "ndim", None) != 2:
            raise M2Error(
                "the Trainer passed logits, not generated tokens: set predict_with_generate=True "
                f"in a Seq2SeqTrainer, or {USE_THE_CALLBACK}"
            )
        rows += map(tuple, batch.tolist())
    return rows
