"""Predictions, sources and references, from text files and tables alike.

Each reader takes a path, or an `InputFile`, which also says what messages call the file.
"""

from collections.abc import Collection, Sequence
from typing import Any, NamedTuple

from ..errors import M2Error
from .columns import Role, choose_columns
from .files import FilePath, InputFile, drop_blank_end, lines_of
from .rows import as_text, check_counts
from .tables import is_table, read_table

File = FilePath | InputFile

_LINES_TO_INSPECT = 200


class M2File(NamedTuple):
    text: str
    name: str
    columns: Collection[int] = ()  # as below


class ParallelText(NamedTuple):
    sources: list[str]
    corrections: list[Any]  # for each source, a correction or a list of them
    name: str
    columns: Collection[int] = ()  # the numbers of those that it came from, in a single table


def read_predictions(
    file: File,
    column: str | None = None,
    expected: int | None = None,
    against: str = "references",
    taken: Collection[int] = (),
) -> list[str]:
    """A file's lines, or a table's column. There must be `expected` of them, as in `against`.

    In a table that has the references too, `taken` are their `columns`.
    """
    file = _as_input(file)
    names = [column] if column else []
    [cells] = _read_columns(file, "predictions", names, expected, against, taken)
    return _as_texts(cells, file.name, "predictions")


def read_references(
    *references: File,
    sources: File | None = None,
    source_column: str | None = None,
    reference_columns: Sequence[str] = (),
) -> M2File | ParallelText:
    """One M2 file, one table with sources and corrections, or corrections with their `sources`."""
    files = list(map(_as_input, references))
    source_columns = [source_column] if source_column else []
    if sources is not None:
        source_file = _as_input(sources)
        [texts] = _read_columns(source_file, "sources", source_columns)
        annotators = [
            cells
            for file in files
            for cells in _read_columns(
                file, "references", reference_columns, len(texts), source_file.name
            )
        ]
        return _parallel_text(texts, annotators, source_file.name)

    if len(files) > 1:
        raise M2Error("several files of references need a file of sources")
    [file] = files
    wanted = [*source_columns, *reference_columns]
    if not is_table(file, wanted):
        return M2File(file.text(), file.name)
    table = read_table(file, wanted)
    named = reference_columns and choose_columns(table, "references", reference_columns, file.name)
    for column in named or table:
        if _is_m2("\n".join(map(str, column.cells[:_LINES_TO_INSPECT]))):
            blocks = "\n\n".join(map(str, column.cells))
            return M2File(blocks, f"{file.name}, column {column.name}", [column.number])
    [source] = choose_columns(table, "sources", source_columns, file.name)
    chosen = named or choose_columns(table, "references", [], file.name, [source.number])
    pairs = _parallel_text(source.cells, [column.cells for column in chosen], file.name)
    return pairs._replace(columns=[column.number for column in (source, *chosen)])


def read_lines(file: InputFile, expected: int | None = None) -> list[str]:
    """A text file with one sentence to a line."""
    lines = lines_of(file.text(), expected or 0)
    if _is_m2("\n".join(lines[:_LINES_TO_INSPECT])):
        raise M2Error(f"{file.name}: expected plain text, but this is M2. Are the files swapped?")
    return lines


def _is_m2(text: str) -> bool:
    return text.lstrip().startswith("S ") and "\nA " in text and "|||" in text


def _as_input(file: File) -> InputFile:
    return file if isinstance(file, InputFile) else InputFile(file)


def _read_columns(
    file: InputFile,
    role: Role,
    names: Sequence[str],
    expected: int | None = None,
    against: str = "",
    taken: Collection[int] = (),
) -> list[list[Any]]:
    """The cells of a table's columns for this role. A text file is one column."""
    if is_table(file, names):
        table = read_table(file, names)
        columns = [column.cells for column in choose_columns(table, role, names, file.name, taken)]
        if len(table) == 1:  # As in a text file, blank lines at the end are not sentences.
            drop_blank_end(columns[0], expected or 0)
    else:
        columns = [read_lines(file, expected)]
    if expected is not None:
        check_counts(len(columns[0]), expected, (file.name, against))
    elif not columns[0]:
        raise M2Error(f"{file.name}: empty, there are no sentences")
    return columns


def _as_texts(cells: list[Any], name: str, role: Role) -> list[str]:
    return [
        cell if isinstance(cell, str) else as_text(cell, f"{name}, row {row} of the {role}")
        for row, cell in enumerate(cells, 1)
    ]


def _parallel_text(sources: list[Any], annotators: list[list[Any]], name: str) -> ParallelText:
    for role, columns in (("sources", [sources]), ("references", annotators)):
        if not any(map(any, columns)):  # as in a test set whose answers are withheld
            raise M2Error(f"{name}: the {role} are all empty")
    return ParallelText(_as_texts(sources, name, "sources"), _side_by_side(annotators), name)


def _side_by_side(columns: list[list[Any]]) -> list[Any]:
    """Each row's corrections from all the columns, whose cells may be lists."""
    if len(columns) == 1:
        return columns[0]
    return [
        [text for cell in row for text in (cell if isinstance(cell, list) else [cell])]
        for row in zip(*columns, strict=True)
    ]
