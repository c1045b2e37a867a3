"""Find the references among the columns of a training set."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from ...errors import M2Error
from ...inputs.columns import usual_column
from ...inputs.rows import as_list
from .answers import text_in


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
        reference = self.reference or (
            "m2" if "m2" in columns else usual_column(columns, "references")
        )
        if reference == "m2":
            return as_list(columns["m2"], "m2"), None
        source = self.source or usual_column(columns, "sources")
        if reference is None or source is None:
            raise M2Error(
                f"found no `m2` column, nor a source and its references; {found}. Name them with "
                "source_column= and reference_column=, and keep them out of remove_columns"
            )
        references = list(map(text_in, as_list(columns[reference], reference)))
        return references, as_list(columns[source], source)
