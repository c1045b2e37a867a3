"""The corpus counts, split by error type and by operation."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, NamedTuple

from ..scoring.corpus import Counts
from ..scoring.result import Result
from .tables import Table, Tabular
from .verdicts import MISSED, RIGHT, Judged, judged_sentences, require_result

if TYPE_CHECKING:
    import pandas

OPERATIONS = ("insert", "replace", "delete")
NO_PRECISION = "M2 cannot give precision per error type: a wrong edit has no type."


class TypeCounts(NamedTuple):
    correct: int
    gold: int

    @property
    def recall(self) -> float:
        return self.correct / self.gold


@dataclass(frozen=True, repr=False)
class Breakdown(Tabular):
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

    def to_pandas(self) -> "pandas.DataFrame":
        """A row for each operation, then one for each error type. `by` says which it is."""
        import pandas

        operations = [("operation", *row) for row in self.operation_table().rows]
        types = [
            ("type", name, None, counts.recall, None, counts.correct, None, counts.gold)
            for name, counts in self.by_type.items()
        ]
        scores = ["precision", "recall", f"f{self.beta:g}"]
        frame = pandas.DataFrame(
            operations + types, columns=["by", "name", *scores, *Counts._fields]
        )
        return frame.astype(dict.fromkeys(scores, float) | {"proposed": "Int64"})

    def operation_table(self) -> Table:
        rows = [
            [
                name,
                counts.precision if counts.proposed else None,
                counts.recall if counts.gold else None,
                counts.f_score(self.beta) if any(counts) else None,
                *counts,
            ]
            for name, counts in self.by_operation.items()
        ]
        return Table(["operation", "P", "R", f"F{self.beta:g}", *Counts._fields], rows)

    def _tables(self) -> list[Table]:
        types = [(name, counts.recall, *counts) for name, counts in self.by_type.items()]
        heading = ["type", "R", *TypeCounts._fields]
        return [self.operation_table(), Table(heading, types, [NO_PRECISION])]

    def __repr__(self) -> str:
        return f"<Breakdown by operation and by {len(self.by_type)} error types>"


def breakdown(result: Result) -> Breakdown:
    """Recall per gold error type, and all scores per operation, for the chosen annotators."""
    require_result(result)
    edits = (edit for sentence in judged_sentences(result) for edit in sentence.edits)
    return Breakdown.of(edits, result.options.beta)
