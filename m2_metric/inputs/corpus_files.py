"""Predictions, sources and references, from text files and tables alike.

Each reader takes a path, or an `InputFile`, which also says what messages call the file.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

from ..errors import M2Error
from .columns import Column, Role, choose_columns, plain_name
from .files import FilePath, InputFile, drop_blank_end, lines_of
from .rows import as_text, check_counts
from .tables import read_table

File = FilePath | InputFile


class M2File(NamedTuple):
    text: str
    name: str


class ParallelText(NamedTuple):
    sources: list[Any]
    corrections: list[Any]  # for each source, a correction or a list of them
    name: str


def read_predictions(
    file: File, column: str | None = None, expected: int | None = None, against: str = "references"
) -> list[str]:
    """A file's lines, or a table's column. There must be `expected` of them, as in `against`."""
    file = _as_input(file)
    [cells] = _read_columns(file, "predictions", [column] if column else [], expected, against)
    return [
        cell if isinstance(cell, str) else as_text(cell, f"{file.name}, row {row}")
        for row, cell in enumerate(cells, 1)
    ]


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
        return ParallelText(texts, _side_by_side(annotators), source_file.name)

    if len(files) > 1:
        raise M2Error("several files of references need a file of sources")
    [file] = files
    table = _filled_table(file, [*source_columns, *reference_columns])
    if table is None:
        return M2File(file.text(), file.name)
    m2 = [column for column in table if plain_name(column.name) == "m2"]
    if reference_columns or not m2:
        [source] = choose_columns(table, "sources", source_columns, file.name)
        chosen = choose_columns(table, "references", reference_columns, file.name, taken=source)
        return ParallelText(source.cells, _side_by_side([c.cells for c in chosen]), file.name)
    return M2File("\n\n".join(map(str, m2[0].cells)), f"{file.name}, column m2")


def read_lines(file: InputFile, expected: int | None = None) -> list[str]:
    """A text file with one sentence to a line."""
    lines = lines_of(file.text(), expected or 0)
    top = [line for line in lines[:50] if line.strip()]
    if top and top[0].startswith("S ") and any(x.startswith("A ") and "|||" in x for x in top):
        raise M2Error(f"{file.name}: expected plain text, but this is M2. Are the files swapped?")
    return lines


def _as_input(file: File) -> InputFile:
    return file if isinstance(file, InputFile) else InputFile(file)


def _read_columns(
    file: InputFile,
    role: Role,
    names: Sequence[str],
    expected: int | None = None,
    against: str = "",
) -> list[list[Any]]:
    """The cells of a table's columns for this role. A text file is one column."""
    table = _filled_table(file, names)
    if table is None:
        columns = [read_lines(file, expected)]
    else:
        columns = [column.cells for column in choose_columns(table, role, names, file.name)]
    if table and len(table) == 1:  # As in a text file, blank lines at the end are not sentences.
        drop_blank_end(columns[0], expected or 0)
    if expected is not None:
        check_counts(len(columns[0]), expected, (file.name, against))
    elif not columns[0]:
        raise M2Error(f"{file.name}: empty, there are no sentences")
    return columns


def _filled_table(file: InputFile, wanted: Sequence[str]) -> list[Column] | None:
    table = read_table(file, wanted)
    if table is not None and not (table and table[0].cells):
        raise M2Error(f"{file.name}: empty, there are no sentences")
    return table


def _side_by_side(columns: list[list[Any]]) -> list[Any]:
    """Each row's corrections from all the columns, whose cells may be lists."""
    if len(columns) == 1:
        return columns[0]
    return [
        [text for cell in row for text in (cell if isinstance(cell, list) else [cell])]
        for row in zip(*columns, strict=True)
    ]
