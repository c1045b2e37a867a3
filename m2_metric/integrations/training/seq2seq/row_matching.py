"""Work out which set the Trainer evaluated, and which of its rows each generation belongs to.

The Trainer may shuffle, pad or drop rows, and passes neither a set's name nor row numbers. What it
does pass is each row's labels and, on request, its inputs.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Sequence

from ....errors import M2Error
from ....scoring.gold import Gold
from .arrivals import Arrival, Ids, without_padding
from .tokenized_set import TokenizedSet

Key = tuple[Ids, Ids | None]  # labels and inputs

# The order of the labels vouches for the order of the rows if a shuffle keeps it this rarely.
_COINCIDENCE = 1 / 50
_ADD_INPUTS = 'set include_for_metrics=["inputs"], without batch_eval_metrics on several processes'


def identify(
    received: Sequence[Arrival], sets: Sequence[TokenizedSet], padding: int | None
) -> tuple[TokenizedSet, list[Ids]]:
    """The set that was evaluated, and the outputs in that set's order."""
    with_inputs = all(row.inputs is not None for row in received)
    keys = [
        (
            without_padding(row.labels, padding),
            without_padding(row.inputs or (), padding) if with_inputs else None,
        )
        for row in received
    ]
    known = {rows: _keys_of(rows, with_inputs) for rows in sets}
    matching = [rows for rows in sets if _covers(keys, known[rows])]
    if not matching:
        raise M2Error(_explain_mismatch(keys, known))
    size = max(len(rows.dev) for rows in matching)
    first, *others = (rows for rows in matching if len(rows.dev) == size)
    for other in others:
        if other.dev.gold.digest != first.dev.gold.digest:
            inputs_tell = not with_inputs and first.inputs != other.inputs
            raise M2Error(
                f"the sets {first.dev.name} and {other.dev.name} have the same rows: "
                + (_ADD_INPUTS if inputs_tell else "give each its own Trainer")
            )
    outputs = [row.output for row in received[:size]]
    return first, _in_order(outputs, keys[:size], known[first], first.dev.gold, padding)


def _keys_of(rows: TokenizedSet, with_inputs: bool) -> list[Key]:
    pairs = zip(rows.labels, rows.inputs, strict=True)
    return [(labels, inputs if with_inputs else None) for labels, inputs in pairs]


def _covers(keys: list[Key], expected: list[Key]) -> bool:
    """Every row once, and then, to even out the processes, perhaps the first ones again."""
    size = len(expected)
    return Counter(keys[:size]) == Counter(expected) and keys[size:] == keys[: len(keys) - size]


def _in_order(
    outputs: list[Ids], keys: list[Key], expected: list[Key], gold: Gold, padding: int | None
) -> list[Ids]:
    twins: defaultdict[Key, list[int]] = defaultdict(list)
    for row, key in enumerate(expected):
        twins[key].append(row)
    log_orders = math.lgamma(len(expected) + 1) - sum(
        math.lgamma(len(rows) + 1) for rows in twins.values()
    )
    if keys == expected and log_orders >= -math.log(_COINCIDENCE):
        return outputs

    arrived: defaultdict[Key, list[Ids]] = defaultdict(list)
    for key, output in zip(keys, outputs, strict=True):
        arrived[key].append(output)
    for key, rows in twins.items():
        different = {without_padding(output, padding) for output in arrived[key]}
        if len(different) > 1 and len({gold[row] for row in rows}) > 1:
            remedy = _ADD_INPUTS if key[1] is None else "generate without sampling"
            raise M2Error(
                f"rows {rows[0]} and {rows[1]} have the same labels but other references, "
                f"and may have been shuffled: {remedy}, or turn off group_by_length "
                "(train_sampling_strategy)"
            )
    return [arrived[key].pop(0) for key in expected]


def _explain_mismatch(keys: list[Key], known: dict[TokenizedSet, list[Key]]) -> str:
    for rows, expected in known.items():
        if Counter(keys) <= Counter(expected) or (
            len(keys) < len(expected) and set(keys) <= set(expected)
        ):
            return (
                f"only {len(keys)} of the {len(expected)} rows of {rows.dev.name} arrived: set "
                "dataloader_drop_last=False or, if this is a subset, give it to "
                "make_compute_metrics as eval_dataset"
            )
    names = " or ".join(rows.dev.name for rows in known)
    return (
        f"the {len(keys)} rows that arrived are not those of {names}: give "
        "make_compute_metrics every set that you evaluate or predict on, as a dict in eval_dataset"
    )
