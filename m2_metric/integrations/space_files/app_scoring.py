"""Score what was pasted or uploaded into the app, and word the messages as its page does."""

import re
from pathlib import Path
from typing import NamedTuple

from m2_metric import Comparison, Gold, M2Error, compare
from m2_metric.analysis.names import short_names
from m2_metric.inputs.columns import ColumnError
from m2_metric.inputs.corpus_files import M2File, read_predictions, read_references
from m2_metric.inputs.files import InputFile
from m2_metric.options import ScoringOptions
from m2_metric.scoring.gold import gold_from

# The library speaks to programmers. Each pattern is tied to its place, to spare a user's own text.
_REWORDINGS = {
    r"(?<= the )references(?=\? The columns| are all empty$|: expected)": "corrections",
    r"are the arguments swapped\?$": "are Predictions and Gold swapped?",
    r"^several files of references.*": "Gold: several files of corrections need Sources too",
    r"use m2-metric score, or tokenize=.*": "set Tokenize to “automatic”",
    r", not (None|\[None(, None)*\])$": ", but this is empty",
    r", use JSON, or apply ast.literal_eval$": ", or use JSON",
    r'Pass " "\.join\(tokens\)$': "Join the tokens with spaces",
    r"^beta\b": "Beta",
    r"^max_unchanged_words\b": "Unchanged words",
}
_ROW = re.compile(r"\b(sources|corrections), row (\d+)( \(line \d+\))?")
_COLUMN_BOXES = {"predictions": "Predictions", "sources": "Sources", "references": "Corrections"}


class Columns(NamedTuple):
    """The names that the user gave for the columns of tables."""

    predictions: str | None
    sources: str | None
    corrections: list[str]


def files_of(label: str, pasted: str, uploads: list[str] | None) -> list[InputFile]:
    """What one of the page's inputs holds. Pasted text is a file that goes by the input's label."""
    if uploads:
        return [InputFile(path, Path(path).name) for path in uploads]
    if not pasted.strip():
        return []
    file = InputFile(label)
    file.content = pasted.encode("utf-8", "replace")
    return [file]


def compare_files(
    systems: list[InputFile],
    gold_files: list[InputFile],
    source_files: list[InputFile],
    columns: Columns,
    options: ScoringOptions,
) -> Comparison:
    for label, files in (("Predictions", systems), ("Gold", gold_files)):
        if not files:
            raise M2Error(f"{label}: paste some text or upload a file")
    gold = _gold(gold_files, source_files, columns)
    names = short_names([file.name for file in systems])
    predictions = {
        name: read_predictions(file, columns.predictions, len(gold), gold_files[0].name)
        for name, file in zip(names, systems, strict=True)
    }
    comparison = compare(predictions, gold, **options)
    for system in comparison.systems:
        system.result.warnings = tuple(map(_reworded, system.result.warnings))
    return comparison


def explain(error: M2Error) -> str:
    if isinstance(error, ColumnError):
        box = f"{_COLUMN_BOXES[error.role]} column"
        return f"{_reworded(str(error))} Give its name or number in “{box}”, under Settings."
    return _reworded(str(error))


def _gold(files: list[InputFile], source_files: list[InputFile], columns: Columns) -> Gold:
    if len(source_files) > 1:
        raise M2Error("Sources: upload one file only")
    if source_files and _looks_like_m2(files[0]):
        raise M2Error(f"{files[0].name} is M2, which has its own sources: leave Sources empty")
    found = read_references(
        *files,
        sources=source_files[0] if source_files else None,
        source_column=columns.sources,
        reference_columns=columns.corrections,
    )
    if isinstance(found, M2File) and not re.search(r"\A\s*S |\|\|\|", found.text):
        raise M2Error(f"{found.name} is not M2. If it holds corrected sentences, fill in Sources")
    return gold_from(found)


def _looks_like_m2(file: InputFile) -> bool:
    return re.search(rb"^A -?\d+ -?\d+\|\|\|", file.content, re.MULTILINE) is not None


def _reworded(message: str) -> str:
    for pattern, wording in _REWORDINGS.items():
        message = re.sub(pattern, wording, message)
    return _ROW.sub(lambda row: f"{row[1].capitalize()}, sentence {int(row[2]) + 1}", message)
