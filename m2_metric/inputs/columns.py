"""Which column of a table or dataset holds what."""

import re
from collections.abc import Collection, Iterable, Sequence
from typing import Any, Literal, NamedTuple

from ..errors import M2Error, excerpt

Role = Literal["sources", "references", "predictions"]

USUAL_NAMES: dict[Role, tuple[str, ...]] = {
    "sources": (
        "source", "sources", "src", "incorrect", "corrupted", "noisy", "sentence", "input",
        "original",
    ),
    "references": (
        "targets", "references", "corrections", "target", "reference", "correction", "tgt", "trg",
        "ref", "refs",
    ),
    "predictions": ("prediction", "predictions", "hypothesis", "hyp", "pred", "predict"),
}  # fmt: skip
# These name the references in some tables, and the predictions in others.
_OUTPUT_NAMES = ("output", "corrected", "response", "completion")
_NUMBER_AT_END = re.compile(r"[ _.-]?\d+$")
_COLUMNS_TO_LIST = 20


class Column(NamedTuple):
    name: str  # empty in a table without a header
    cells: list[Any]
    number: int = 0  # its place in a file's table, from 1


class ColumnError(M2Error):
    """The user has to name a column. Each interface adds how."""

    def __init__(self, message: str, role: Role) -> None:
        super().__init__(message)
        self.role = role


def plain_name(name: str) -> str:
    return name.strip().lower()


def usual_column(columns: Iterable[str], role: Role) -> str | None:
    """The column with the most usual name for this role, in any letter case."""
    by_name = {plain_name(column): column for column in columns}
    return next((by_name[name] for name in USUAL_NAMES[role] if name in by_name), None)


def role_of(name: str) -> Role | None:
    """What a column with this name usually holds. It may be numbered, as in "ref_2"."""
    stem = _NUMBER_AT_END.sub("", plain_name(name))
    return next((role for role, names in USUAL_NAMES.items() if stem in names), None)


def choose_columns(
    table: Sequence[Column],
    role: Role,
    names: Sequence[str],
    file_name: str,
    taken: Collection[int] = (),
) -> list[Column]:
    """The columns with these names or numbers. Without any, those that can be meant.

    `taken` has the numbers of the columns that hold something else.
    """
    if names:
        return [_called(table, name, role, file_name) for name in names]
    likely = [column for column in _likely(table, role) if column.number not in taken]
    is_series = role == "references" and all(map(_is_numbered_reference, likely[1:]))
    if len(likely) == 1 or (likely and is_series):
        return likely
    raise ColumnError(f"{file_name}: which column has the {role}? {_listing(table)}", role)


def _called(table: Sequence[Column], name: str, role: Role, file_name: str) -> Column:
    found = (
        [column for column in table if column.name == name]
        or [column for column in table if plain_name(column.name) == plain_name(name)]
        or [column for column in table if str(column.number) == name]
    )
    if len(found) != 1:
        problem = "more than one column is" if found else "no column is"
        raise ColumnError(f"{file_name}: {problem} called {name!r}. {_listing(table)}", role)
    return found[0]


def _likely(table: Sequence[Column], role: Role) -> list[Column]:
    usual = [column for column in table if role_of(column.name) == role]
    if role == "sources":  # "source" may hold the name of a corpus, beside "input" or "text".
        text = [column for column in table if plain_name(column.name) == "text"]
        return _with_sentences(usual) or _with_sentences(text) or usual or list(table)
    if usual:
        return usual
    others = [column for column in table if role_of(column.name) is None]
    if any(role_of(column.name) in ("references", "predictions") for column in table):
        # The table has one corrected text already. A further column may be a prompt or a comment.
        return [column for column in others if plain_name(column.name) in _OUTPUT_NAMES]
    return _with_sentences(others) if len(table) > 1 else others


def _is_numbered_reference(column: Column) -> bool:
    return role_of(column.name) == "references" and column.name.rstrip()[-1].isdigit()


def _with_sentences(columns: list[Column]) -> list[Column]:
    return list(filter(_may_hold_sentences, columns))


def _may_hold_sentences(column: Column) -> bool:
    """Ids, scores, labels and an instruction do not. A named column of blanks may."""
    if plain_name(column.name) == "instruction":
        return False
    texts = [str(cell).strip() for cell in column.cells if cell]
    if not texts:
        return bool(column.name) and all(cell in ("", None) for cell in column.cells)
    return any(
        (" " in text or not text.isascii()) and any(map(str.isalpha, text)) for text in texts
    )


def _listing(table: Sequence[Column]) -> str:
    entries = [
        excerpt(name) if name.strip() else f"{number} (starting {excerpt(cells[0])})"
        for name, cells, number in table[:_COLUMNS_TO_LIST]
    ]
    return f"The columns are {', '.join(entries)}{' and more' * (len(table) > len(entries))}."
