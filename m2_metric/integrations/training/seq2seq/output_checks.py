"""Notice token ids that are not a model's whole answers.

`compute_metrics` sees neither the model nor its settings, so the ids are all there is to go by.
"""

from collections.abc import Sequence
from typing import Any

from ....errors import M2Error
from .arrivals import IGNORED, USE_THE_CALLBACK, Arrival, Ids, without_padding

_TOLERATED_LONG_SOURCES = 0.1


def refuse_teacher_forcing(rows: Sequence[Arrival], tokenizer: Any) -> None:
    """An argmax has a token for each label, and lacks the token that starts a decoder."""
    filler, special = (IGNORED, tokenizer.pad_token_id), set(tokenizer.all_special_ids)
    for output, labels, _ in rows:
        if len(output) != len(labels) or any(
            token in filler and label not in filler
            for token, label in zip(output, labels, strict=True)
        ):
            return
    if all(o[0] in special and (o[0] != labels[0] or o[:1] == o[1:2]) for o, labels, _ in rows):
        return
    if any(output != labels for output, labels, _ in rows):
        raise M2Error(
            "the predictions are an argmax made with the reference in view (teacher forcing), "
            f"not generations, and have no M2 score: {USE_THE_CALLBACK}"
        )


def refuse_echoed_prompts(outputs: Sequence[Ids], inputs: Sequence[Ids], tokenizer: Any) -> None:
    continued = 0
    for padded, prompt in zip(outputs, inputs, strict=True):
        output = without_padding(padded, tokenizer.pad_token_id)
        if output[: len(prompt)] != prompt:
            return
        continued += output[len(prompt) :] not in ((), (tokenizer.eos_token_id,))
    if 2 * continued > len(outputs):
        raise M2Error(
            "every generation begins with its prompt, as a decoder-only model's does: "
            f"{USE_THE_CALLBACK}"
        )


def count_cut(outputs: Sequence[Ids], copy_lengths: Sequence[int], tokenizer: Any) -> int:
    """How many outputs met the length limit. A limit that rules out a fair score is refused."""
    end = tokenizer.eos_token_id
    lengths = [_length(output, end, tokenizer.pad_token_id) for output in outputs]
    limit = max(lengths)
    too_long = [row for row, length in enumerate(copy_lengths) if length > limit]
    # Some models begin with the end token, so the first place does not count.
    cut = sum(end is not None and end not in output[1:] for output in outputs)
    if not cut:
        # BART and its kin write the end token at the limit, so only the lengths show it.
        longest = {row for row, length in enumerate(lengths) if length == limit}
        is_full = limit == len(outputs[min(longest)])
        stopped = [outputs[row] for row in too_long if row in longest]
        # One short output for every source comes from a collapsed model, not from a limit.
        piled_up = len(stopped) > max(1, len(too_long) / 2) and (is_full or len(set(stopped)) > 1)
        looped = is_full and any(limit > 2 * copy_lengths[row] for row in longest)
        cut = len(longest) if piled_up or looped else 0
    if cut and len(too_long) > _TOLERATED_LONG_SOURCES * len(outputs):
        raise M2Error(
            f"generation stops at {limit} tokens, too few even to copy {len(too_long)} of the "
            f"{len(outputs)} sources: set generation_max_length={2 * max(copy_lengths)}"
        )
    return cut


def _length(output: Ids, end: int | None, padding: int | None) -> int:
    if end in output[1:]:
        return output.index(end, 1) + 1
    written = [place for place, token in enumerate(output) if token not in (IGNORED, padding)]
    return written[-1] + 1 if written else len(output) - output.count(IGNORED)
