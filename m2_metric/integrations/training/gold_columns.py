"""Find the references among the columns of a training set."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from ...errors import M2Error
from ...inputs.columns import Column, ColumnError, Role, choose_columns, role_of, usual_column
from ...inputs.rows import as_list
from .answers import text_in

# In other tables these may hold a system's output. In a training set they hold the right answer.
_ANSWERS = ("output", "corrected", "completion")


class GoldColumns(NamedTuple):
    """The names that the user gave, if any."""

    source: str | None
    reference: str | None

    def read(self, columns: Mapping[str, Any]) -> tuple[list[Any], list[Any] | None]:
        """The `references` and `sources` for `score`. An `m2` column comes before plain text."""
        found = f"the columns are {', '.join(columns)}"
        for name in self:
            if name is not None and name not in columns:
                raise M2Error(f"there is no column {name!r}; {found}")
        if "m2" in columns and self.reference in (None, "m2"):
            return as_list(columns["m2"], "m2"), None
        sources = [self.source] if self.source else _usual(columns, "sources")
        references = [self.reference] if self.reference else _usual(columns, "references")
        references = references or [name for name in _ANSWERS if name in columns][:1]
        if not (sources and references):
            raise M2Error(
                f"found no `m2` column, nor a source and its references; {found}. Name them with "
                "source_column= and reference_column=, and keep them out of remove_columns"
            )
        texts = [list(map(text_in, as_list(columns[name], name))) for name in references]
        rows = texts[0] if len(texts) == 1 else list(zip(*texts, strict=True))
        return rows, as_list(columns[sources[0]], sources[0])


def _usual(columns: Mapping[str, Any], role: Role) -> list[str]:
    """One column, or numbered ones such as ref0 and ref1."""
    table = [
        Column(name, as_list(columns[name], name)) for name in columns if role_of(name) == role
    ]
    try:
        return [column.name for column in choose_columns(table, role, (), "")]
    except ColumnError:  # none, or both `targets` and `target`
        return list(filter(None, [usual_column(columns, role)]))
