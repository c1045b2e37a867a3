"""A validation set as the Trainer sees it, checked before training starts."""

from typing import Any

from ....errors import M2Error, warn
from ....inputs.rows import as_list
from ..validation_set import ValidationSet, decode, encode
from .arrivals import IGNORED, USE_THE_CALLBACK, without_padding


class TokenizedSet:
    def __init__(self, dev: ValidationSet, tokenizer: Any) -> None:
        self.dev = dev
        inputs, labels = self._column("input_ids"), self._column("labels")
        self.inputs = [without_padding(ids, tokenizer.pad_token_id) for ids in inputs]
        self.labels = [without_padding(ids, tokenizer.pad_token_id) for ids in labels]
        sources = encode(tokenizer, dev.sources)
        texts, given = decode(tokenizer, sources), decode(tokenizer, self.inputs)
        if texts != given and all(map(_is_its_own_label, inputs, labels)):
            raise M2Error(
                f"{dev.name}: the inputs hold the answers, as for training a decoder-only model: "
                f"{USE_THE_CALLBACK}"
            )
        # A model copies no more than it is given, after the token that starts its decoder.
        self.copy_lengths = [
            min(map(len, pair)) + 1 for pair in zip(sources, self.inputs, strict=True)
        ]
        dev.check_round_trip(tokenizer)
        self._warn_of_truncation(texts, given)

    def _column(self, name: str) -> list[list[int]]:
        if name not in self.dev.rows[0]:
            raise M2Error(
                f"{self.dev.name} has no `{name}` column: pass the set after "
                f"tokenizer(source, text_target=target), or {USE_THE_CALLBACK}"
            )
        return [as_list(row[name], name) for row in self.dev.rows]

    def _warn_of_truncation(self, sources: list[str], inputs: list[str]) -> None:
        longest = max(map(len, self.inputs))
        truncated = sum(
            len(ids) == longest and "".join(source.split()) not in "".join(text.split())
            for ids, source, text in zip(self.inputs, sources, inputs, strict=True)
        )
        if truncated:
            warn(
                f"{self.dev.name}: {truncated} of {len(inputs)} inputs were truncated to {longest} "
                "tokens, and what the model cannot see will count as deleted. "
                "Tokenize this set without truncation"
            )


def _is_its_own_label(inputs: list[int], labels: list[int]) -> bool:
    pairs = zip(inputs, labels, strict=False)
    return len(inputs) == len(labels) and all(label in (token, IGNORED) for token, label in pairs)
