"""The corpus counts, split by error type and by operation."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, NamedTuple

from ..scoring.corpus import Counts
from ..scoring.result import Result
from ..text import table
from .verdicts import MISSED, RIGHT, Judged, judge

OPERATIONS = ("insert", "replace", "delete")
NO_PRECISION = "M2 cannot give precision per error type: a wrong edit has no type."


class TypeCounts(NamedTuple):
    correct: int
    gold: int

    @property
    def recall(self) -> float:
        return self.correct / self.gold


@dataclass(frozen=True)
class Breakdown:
    """Each part adds up to the corpus counts. It prints as two tables."""

    by_type: dict[str, TypeCounts]  # commonest first
    by_operation: dict[str, Counts]
    beta: float

    @classmethod
    def of(cls, edits: Iterable[Judged], beta: float) -> "Breakdown":
        correct: Counter[str] = Counter()
        gold: Counter[str] = Counter()
        operations = {operation: [0, 0, 0] for operation in OPERATIONS}
        for edit in edits:
            counts = operations[
                "insert" if not edit.source else "replace" if edit.corrections[0] else "delete"
            ]
            counts[0] += len(edit.error_types) * (edit.verdict == RIGHT)
            counts[1] += edit.verdict != MISSED
            counts[2] += len(edit.error_types)
            for error_type in edit.error_types:
                correct[error_type] += edit.verdict == RIGHT
                gold[error_type] += 1
        by_type = {name: TypeCounts(correct[name], count) for name, count in gold.most_common()}
        return cls(by_type, {name: Counts(*counts) for name, counts in operations.items()}, beta)

    def as_dict(self) -> dict[str, Any]:
        return {
            "by_type": {
                name: {"recall": counts.recall, **counts._asdict()}
                for name, counts in self.by_type.items()
            },
            "by_operation": {
                name: counts.as_dict(self.beta) for name, counts in self.by_operation.items()
            },
        }

    def operation_rows(self) -> list[list[object]]:
        rows: list[list[object]] = [["operation", "P", "R", f"F{self.beta:g}", *Counts._fields]]
        return rows + [
            [name, *counts.as_dict(self.beta).values()]
            for name, counts in self.by_operation.items()
        ]

    def __str__(self) -> str:
        types = [(name, counts.recall, *counts) for name, counts in self.by_type.items()]
        heading = ("type", "R", *TypeCounts._fields)
        return f"{table(self.operation_rows())}\n\n{table([heading, *types])}\n{NO_PRECISION}"


def breakdown(result: Result) -> Breakdown:
    """Recall per gold error type, and all scores per operation, for the chosen annotators."""
    return Breakdown.of(
        (edit for sentence in result.sentences for edit in judge(sentence)), result.options.beta
    )
