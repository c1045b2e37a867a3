"""A set of rows to validate on, and what is logged about a model's answers to them."""

from collections.abc import Mapping, Sequence
from typing import Any

from ...errors import M2Error, error_prefix, excerpt, warn
from ...inputs.rows import as_texts
from ...options import ScoringOptions
from ...scoring.gold import as_gold
from ...scoring.result import Result
from ...scoring.scorer import score
from .gold_columns import GoldColumns

Row = Mapping[str, Any]


class ValidationSet:
    def __init__(
        self, name: str, dataset: Any, columns: GoldColumns, options: ScoringOptions
    ) -> None:
        self.name, self._options = name, options
        with error_prefix(name):
            self.rows = _rows_of(dataset)
            references, plain_sources = columns.read(
                {column: [row.get(column) for row in self.rows] for column in self.rows[0]}
            )
            self.gold = as_gold(references, plain_sources)
        self._references = self.gold if plain_sources is None else references
        self._plain_sources = plain_sources
        self.sources = as_texts(plain_sources or self.gold.sources, "sources")

    def __len__(self) -> int:
        return len(self.rows)

    def metrics(self, answers: Sequence[str], cut: int) -> dict[str, float]:
        """The score, and the shares that show when a good score comes from a broken model."""
        result = self._score(answers)
        return result.as_dict() | {
            "unchanged_share": (len(self) - len(_changed_rows(result))) / len(self),
            "empty_share": sum(not answer.strip() for answer in answers) / len(self),
            "cut_share": cut / len(self),
        }

    def check_round_trip(self, tokenizer: Any) -> None:
        """Warn if a model cannot even copy. Scoring now also compiles before training starts."""
        copies = decode(tokenizer, encode(tokenizer, self.sources))
        if lost := _changed_rows(self._score(copies)):
            warn(
                f"{self.name}: the tokenizer cannot round-trip {len(lost)} of {len(self)} sources, "
                f"such as {excerpt(self.sources[lost[0]])}. What it changes will count as edits"
            )

    def _score(self, answers: Sequence[str]) -> Result:
        with error_prefix(self.name):
            return score(answers, self._references, sources=self._plain_sources, **self._options)


def encode(tokenizer: Any, texts: Sequence[str], **keywords: Any) -> list[list[int]]:
    return tokenizer(list(texts), verbose=False, **keywords)["input_ids"]


def decode(tokenizer: Any, rows: Sequence[Sequence[int]], skip_special: bool = True) -> list[str]:
    # The clean-up would undo the tokenization, turning "do n't" into "don't".
    return tokenizer.batch_decode(
        list(map(list, rows)), skip_special_tokens=skip_special, clean_up_tokenization_spaces=False
    )


def _rows_of(dataset: Any) -> list[Row]:
    if hasattr(dataset, "with_format") and hasattr(dataset, "format"):
        # A format may hide columns. A custom one is a transform that makes them.
        dataset = dataset if dataset.format["type"] == "custom" else dataset.with_format(None)
    rows = list(dataset)
    if not rows:
        raise M2Error("empty, there are no rows")
    if not isinstance(rows[0], Mapping):
        raise M2Error(
            "expected a Dataset, a list of rows that are dicts, or a dict of such sets, "
            f"but the first row is {excerpt(rows[0])}"
        )
    return rows


def _changed_rows(result: Result) -> list[int]:
    pairs = zip(result.hypotheses, result.gold.sources, strict=True)
    return [row for row, (answer, source) in enumerate(pairs) if answer.split() != source.split()]
