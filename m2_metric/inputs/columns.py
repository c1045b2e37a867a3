"""Which column of a table or dataset holds what."""

from collections.abc import Iterable
from typing import Literal

Role = Literal["sources", "references", "predictions"]

USUAL_NAMES: dict[Role, tuple[str, ...]] = {
    "sources": ("source", "sources", "src", "sentence", "input", "original", "incorrect"),
    "references": (
        "targets", "references", "corrections", "target", "reference", "correction", "tgt", "trg",
    ),
    "predictions": ("prediction", "predictions", "hypothesis", "hyp", "pred"),
}  # fmt: skip


def usual_column(columns: Iterable[str], role: Role) -> str | None:
    """The column with the most usual name for this role, in any letter case."""
    by_name = {column.strip().lower(): column for column in columns}
    return next((by_name[name] for name in USUAL_NAMES[role] if name in by_name), None)
