"""Read JSONL, JSON, CSV, TSV and Parquet into columns. A cell's text is never interpreted."""

import csv
import io
import itertools
import json
import re
from collections.abc import Collection, Iterator, Sequence
from typing import Any

from ..errors import M2Error, excerpt
from .columns import USUAL_NAMES, Column, plain_name
from .files import SIZE_LIMIT, InputFile

Row = tuple[int, list[str]]  # the number of its first line, and its cells
NamedCells = tuple[str, list[Any]]

_FORMATS = {
    ".jsonl": "json",
    ".ndjson": "json",
    ".json": "json",
    ".csv": "csv",
    ".tsv": "tsv",
    ".parquet": "parquet",
}
_TITLE_ROWS = 10  # how far down a header may be
_SAMPLE_CHARACTERS = 30_000
_ONE_WORD = re.compile(r"[\w./-]*(?<!\.)", re.ASCII)
_FEW_WORDS = re.compile(r"([\w.:/-]+ ){0,2}" + _ONE_WORD.pattern, re.ASCII)
_QUOTED = re.compile(r'"[^"]*(""[^"]*)*"')
_NOT_SPACE = re.compile(r"\S")


def is_table(file: InputFile, wanted: Collection[str] = ()) -> bool:
    """`wanted` are the columns that the user named."""
    return _format_of(file, wanted) is not None


def read_table(file: InputFile, wanted: Collection[str] = ()) -> list[Column]:
    match _format_of(file, wanted):
        case "parquet":
            table = _parquet_columns(file)
        case "json":
            table = _json_columns(file)
        case "csv":
            table = _columns_under_header(_csv_rows(file, wanted), file.name, wanted)
        case _:
            table = _columns_under_header(_tsv_rows(file.text()), file.name, wanted)
    columns = [Column(*named, number) for number, named in enumerate(table, 1)]
    if not columns or not columns[0].cells:
        raise M2Error(f"{file.name}: empty, there are no sentences")
    return columns


def _format_of(file: InputFile, wanted: Collection[str]) -> str | None:
    if file.suffix in _FORMATS:
        return _FORMATS[file.suffix]
    # A pipe has no suffix, and a script may call any output .txt.
    if file.content.startswith(b'{"'):
        return "json"
    return "tsv" if wanted and re.match(rb".*\t", file.content) else None


def _parquet_columns(file: InputFile) -> list[NamedCells]:
    import pyarrow.parquet  # slow to import

    content = pyarrow.BufferReader(file.content)
    try:
        parquet = pyarrow.parquet.ParquetFile(content)
        groups = map(parquet.metadata.row_group, range(parquet.num_row_groups))
        file.check_size(sum(group.total_byte_size for group in groups))
        table = parquet.read(use_threads=False)
        return list(zip(table.column_names, (cells.to_pylist() for cells in table), strict=True))
    except (pyarrow.ArrowException, OSError, UnicodeDecodeError) as error:
        raise M2Error(f"{file.name}: not a whole Parquet file ({error})") from None


def _json_columns(file: InputFile) -> list[NamedCells]:
    rows = list(_json_values(file))
    if len(rows) == 1 and (file.suffix == ".json" or isinstance(rows[0], list)):
        rows = _rows_in_document(rows[0])
    rows = [row if isinstance(row, dict) else {"": row} for row in rows]
    names = dict.fromkeys(itertools.chain.from_iterable(rows))
    return [(name, [row.get(name) for row in rows]) for name in names]


def _json_values(file: InputFile) -> Iterator[Any]:
    """One value after another, since files named .json hold JSON lines as often as not."""
    text, decoder, end = file.text(), json.JSONDecoder(), 0
    try:
        while start := _NOT_SPACE.search(text, end):
            value, end = decoder.raw_decode(text, start.start())
            yield value
    except (ValueError, RecursionError) as error:
        raise M2Error(f"{file.name}: not valid JSON ({error})") from None


def _rows_in_document(document: Any) -> list[Any]:
    """The rows in a list, under a key such as "data", or in a list or dict for each column."""
    if not isinstance(document, dict):
        return document if isinstance(document, list) else [document]
    lists = [value for value in document.values() if isinstance(value, list) and value]
    if len(lists) == 1 and isinstance(lists[0][0], dict):
        return lists[0]
    columns = [
        list(value.values()) if isinstance(value, dict) and "".join(value).isdigit() else value
        for value in document.values()
    ]
    if all(isinstance(cells, list) and len(cells) == len(columns[0]) for cells in columns):
        return [dict(zip(document, row, strict=True)) for row in zip(*columns, strict=True)]
    return [document]


def _csv_rows(file: InputFile, wanted: Collection[str]) -> list[Row]:
    text = file.text()
    csv.field_size_limit(SIZE_LIMIT)

    def suitability(delimiter: str) -> tuple[int, ...]:
        lines = io.StringIO(text[:_SAMPLE_CHARACTERS])
        sample = [cells for cells in csv.reader(lines, delimiter=delimiter) if cells] or [[]]
        header = _header_index(sample, wanted) or 0
        width = len(sample[header])
        even = all(len(cells) == width for cells in sample[header:-1])  # The last may be cut.
        return _known_names(sample[header], wanted), even and width > 1, width, even

    delimiter = max(",;\t", key=suitability)
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True, strict=True)
    rows, line = [], 1
    try:
        for cells in reader:
            rows.append((line, cells))
            line = reader.line_num + 1
    except csv.Error:
        raise M2Error(
            f"{file.name}, line {line}: a cell starts with a quote that does not end with it; "
            "in CSV, a cell with a quote must be quoted as a whole, and its own quotes doubled"
        ) from None
    return rows


def _tsv_rows(text: str) -> list[Row]:
    """A row for each line, whatever its quotes."""
    rows = [line.split("\t") for line in text.removesuffix("\n").split("\n")]
    with_quotes = [cell for cells in rows for cell in cells if '"' in cell]
    # pandas and Excel quote a cell that has a quote or a comma, and R quotes the header as well.
    if all(map(_QUOTED.fullmatch, with_quotes)) and (
        text.startswith('"') or all('""' in cell or "," in cell for cell in with_quotes)
    ):
        rows = [
            [cell[1:-1].replace('""', '"') if '"' in cell else cell for cell in cells]
            for cells in rows
        ]
    return list(enumerate(rows, 1))


def _columns_under_header(rows: list[Row], name: str, wanted: Collection[str]) -> list[NamedCells]:
    filled = [row for row in rows if "".join(row[1]).strip()]
    if not filled:
        return []
    header = _header_index([cells for _, cells in filled[:_TITLE_ROWS]], wanted)
    first_line, first = filled[header or 0]
    names = [""] * len(first) if header is None else first
    start = 0 if header is None else first_line + 1
    if len(names) == 1:  # Here a blank line is an empty cell.
        body = [(line, cells or [""]) for line, cells in rows if line >= start]
    else:
        body = [row for row in filled if row[0] >= start]
    for line, cells in body:
        if len(cells) != len(names):
            raise M2Error(
                f"{name}: line {first_line} has {len(names)} cells, but line {line} has "
                f"{len(cells)}: {excerpt(cells)}. Is there a title above the header, a missing "
                "cell, or a separator or line break inside a cell?"
            )
    return [(heading, [cells[index] for _, cells in body]) for index, heading in enumerate(names)]


def _header_index(rows: Sequence[list[str]], wanted: Collection[str]) -> int | None:
    """The row near the top with the most known names, or else a first row that looks like names."""
    counts = [_known_names(cells, wanted) for cells in rows[:_TITLE_ROWS]]
    best = counts.index(max(counts))
    *above, width = (sum(map(bool, cells)) for cells in rows[: best + 1])
    if counts[best] and max(above, default=0) < width:  # A title is narrower than the table.
        return best
    first = [cell.strip() for cell in rows[0]]
    # "Model A" could be a name or a sentence. Ids, or columns chosen by number, say a sentence.
    like_a_name = _ONE_WORD if any(map(str.isdigit, [*first, *wanted])) else _FEW_WORDS
    return 0 if all(map(like_a_name.fullmatch, first)) else None


def _known_names(cells: list[str], wanted: Collection[str]) -> int:
    given = [plain_name(name) for name in wanted if not name.isdigit()]
    return len(set(map(plain_name, cells)) & set(given).union(*USUAL_NAMES.values()))
