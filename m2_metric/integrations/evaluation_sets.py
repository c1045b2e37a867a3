"""Work out which set the Trainer evaluated, and which of its rows each generation belongs to.

The Trainer may shuffle, pad or drop rows, and passes neither a set's name nor row numbers. What it
does pass is each row's labels and, on request, its inputs.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from ..errors import M2Error, error_prefix
from ..inputs.rows import as_list
from ..scoring.gold import Gold

_IGNORED = -100
Ids = tuple[int, ...]
Key = tuple[Ids, Ids | None]

# The order of the labels vouches for the order of the rows if a shuffle keeps it this rarely.
_COINCIDENCE = 1 / 50
_ADD_INPUTS = 'set include_for_metrics=["inputs"]'


class Generated(NamedTuple):
    text: str
    is_cut: bool
    labels: Ids
    inputs: Ids | None


def without_padding(ids: Iterable[int], padding: int | None) -> Ids:
    return tuple([token for token in ids if token not in (_IGNORED, padding)])


class EvaluationSet:
    def __init__(self, name: str, dataset: Any, padding: int | None) -> None:
        if hasattr(dataset, "format") and dataset.format["type"] != "custom":
            dataset = dataset.with_format(None)  # A format may hide the `m2` column.
        rows = list(dataset)
        for column in ("m2", "labels", "input_ids"):
            if not rows or not isinstance(rows[0], dict) or column not in rows[0]:
                raise M2Error(
                    f"{name} has no rows with a `{column}` column: pass the tokenized set, "
                    "and keep `m2` out of remove_columns"
                )
        self.name = name
        with error_prefix(name):
            self.gold = Gold.from_blocks([row["m2"] for row in rows])
        self._labels, self._inputs = (
            [without_padding(as_list(row[column], column), padding) for row in rows]
            for column in ("labels", "input_ids")
        )

    def keys(self, *, with_inputs: bool) -> list[Key]:
        return [
            (labels, inputs if with_inputs else None)
            for labels, inputs in zip(self._labels, self._inputs, strict=True)
        ]


def identify(
    received: Sequence[Generated], sets: Sequence[EvaluationSet]
) -> tuple[Gold, list[str]]:
    """The gold of the set that was evaluated, and the generations in that set's order."""
    keys = [(row.labels, row.inputs) for row in received]
    with_inputs = bool(received) and received[0].inputs is not None
    known = {rows: rows.keys(with_inputs=with_inputs) for rows in sets}
    matching = [rows for rows in sets if _covers(keys, known[rows])]
    if not matching:
        raise M2Error(_explain_mismatch(keys, known))
    largest = max(len(rows.gold) for rows in matching)
    first, *others = (rows for rows in matching if len(rows.gold) == largest)
    for other in others:
        if other.gold.digest != first.gold.digest:
            remedy = (
                "give each its own Trainer"
                if first.keys(with_inputs=True) == other.keys(with_inputs=True) or with_inputs
                else _ADD_INPUTS
            )
            raise M2Error(f"the sets {first.name} and {other.name} have the same rows: {remedy}")
    return first.gold, _in_order(received[: len(first.gold)], known[first], first.gold)


def _covers(keys: list[Key], expected: list[Key]) -> bool:
    """Every row once, and then, to even out the processes, perhaps the first ones again."""
    size = len(expected)
    return Counter(keys[:size]) == Counter(expected) and keys[size:] == keys[: len(keys) - size]


def _in_order(received: Sequence[Generated], expected: list[Key], gold: Gold) -> list[str]:
    twins: defaultdict[Key, list[int]] = defaultdict(list)
    for row, key in enumerate(expected):
        twins[key].append(row)
    log_orders = math.lgamma(len(expected) + 1) - sum(
        math.lgamma(len(rows) + 1) for rows in twins.values()
    )
    looks_unshuffled = [(row.labels, row.inputs) for row in received] == expected
    if looks_unshuffled and log_orders >= -math.log(_COINCIDENCE):
        return [row.text for row in received]

    arrived: defaultdict[Key, list[str]] = defaultdict(list)
    for text, _, labels, inputs in received:
        arrived[labels, inputs].append(text)
    for key, rows in twins.items():
        if len(set(arrived[key])) > 1 and len({gold[row] for row in rows}) > 1:
            remedy = _ADD_INPUTS if key[1] is None else "generate without sampling"
            raise M2Error(
                f"rows {rows[0]} and {rows[1]} have the same labels but other M2 blocks, "
                f"and may have been shuffled: {remedy}, or turn off group_by_length "
                "(train_sampling_strategy)"
            )
    return [arrived[key].pop(0) for key in expected]


def _explain_mismatch(keys: list[Key], known: dict[EvaluationSet, list[Key]]) -> str:
    for rows, expected in known.items():
        if Counter(keys) <= Counter(expected) or (
            len(keys) < len(expected) and set(keys) <= set(expected)
        ):
            return (
                f"only {len(keys)} of the {len(expected)} rows of {rows.name} arrived: set "
                "dataloader_drop_last=False or, if this is a subset, give it to "
                "make_compute_metrics as eval_dataset"
            )
    names = " or ".join(rows.name for rows in known)
    return (
        f"the {len(keys)} rows that arrived are not those of {names}: give "
        "make_compute_metrics every set that you evaluate or predict on, as a dict in eval_dataset"
    )
