"""The arguments of `m2-metric` that say where the references and the predictions are."""

import contextlib
import functools
import re
from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Iterator
from typing import NamedTuple

from ..analysis.names import short_names
from ..errors import M2Error
from ..inputs.columns import ColumnError
from ..inputs.corpus_files import M2File, ParallelText, read_predictions, read_references
from ..inputs.files import InputFile, name_of
from ..inputs.tables import is_table
from ..scoring.gold import Gold, gold_from
from .output import check_paths

_COLUMN_FLAGS = {
    "predictions": "--column",
    "sources": "--source-column",
    "references": "--reference-column",
}


def add_corpus_arguments(parser: ArgumentParser, files: str, *, with_systems: bool) -> None:
    parser.set_defaults(usage_error=parser.error)
    parser.add_argument("files", metavar="FILE", nargs="*", help=files)
    group = parser.add_argument_group(
        "files and columns",
        "A file is text, with one sentence to a line, or a table: JSONL, JSON, CSV, TSV or "
        "Parquet. A column is given by its name, or by its number from 1.",
    )

    def add_list(flag: str, metavar: str, purpose: str) -> None:
        action, count = ("extend", "+") if metavar == "FILE" else ("append", None)
        group.add_argument(
            flag, metavar=metavar, action=action, nargs=count, default=[], help=purpose
        )

    group.add_argument("--sources", metavar="FILE", help="the uncorrected sentences")
    add_list("--references", "FILE", "their corrections, a file for each annotator")
    group.add_argument("--source-column", metavar="NAME", help="the sources' column")
    add_list("--reference-column", "NAME", "the corrections' column; repeat it for more annotators")
    if with_systems:
        add_list("--predictions", "FILE", "the same as SYSTEM")
        add_list("--column", "NAME", "the predictions' column; repeat it for more systems")


class System(NamedTuple):
    name: str
    path: str
    predictions: list[str]


def read_corpus(
    arguments: Namespace, output: str | None, candidates: int = 1
) -> tuple[Gold, list[System]]:
    """The gold, and the systems, each with `candidates` predictions for every source."""
    gold_paths = arguments.references or arguments.files[:1]
    system_paths = arguments.files[0 if arguments.references else 1 :] + arguments.predictions
    if not gold_paths:
        arguments.usage_error("give GOLD, or --sources and --references")
    check_paths([*filter(None, [arguments.sources]), *gold_paths, *system_paths], output)
    gold_files = list(map(InputFile, gold_paths))
    if not system_paths and gold_files[1:]:
        arguments.usage_error("--references took every file; put --predictions before SYSTEM")
    if not system_paths and (arguments.sources or not is_table(gold_files[0], arguments.column)):
        arguments.usage_error("there is no SYSTEM to score")

    references = _references(gold_files, arguments.sources, arguments)
    gold = _gold(references)
    against = name_of(arguments.sources or gold_paths[0])
    against += f" times {candidates}" if candidates > 1 else ""
    read = functools.partial(read_predictions, expected=len(gold) * candidates, against=against)
    if not system_paths:  # One table holds all three.
        read = functools.partial(read, taken=references.columns)
    files = list(map(InputFile, system_paths)) or gold_files
    return gold, list(_systems(files, arguments.column, read))


def read_parallel_text(arguments: Namespace) -> ParallelText:
    """What `make` builds from: a table, or a file of sources and then files of corrections."""
    paths = [*filter(None, [arguments.sources]), *arguments.files, *arguments.references]
    if not paths:
        arguments.usage_error("give a table, or SOURCE and CORRECTION")
    check_paths(paths, arguments.output)
    files = list(map(InputFile, paths[1:] or paths))
    found = _references(files, paths[0] if paths[1:] else None, arguments)
    if isinstance(found, M2File):
        raise M2Error(f"{found.name}: expected a table of pairs, or a CORRECTION file after it")
    return found


def _references(
    files: list[InputFile], sources: str | None, arguments: Namespace
) -> M2File | ParallelText:
    with _naming_the_flag():
        return read_references(
            *files,
            sources=sources,
            source_column=arguments.source_column,
            reference_columns=arguments.reference_column,
        )


def _gold(references: M2File | ParallelText) -> Gold:
    if isinstance(references, M2File) and not re.search(r"^\s*S\s", references.text, re.MULTILINE):
        raise M2Error(
            f"{references.name}: expected M2 or a table, since the gold comes first. "
            "Plain text goes after --sources and --references."
        )
    return gold_from(references)


def _systems(
    files: list[InputFile], columns: list[str], read: Callable[[InputFile, str], list[str]]
) -> Iterator[System]:
    for file, name in zip(files, short_names([file.name for file in files]), strict=True):
        own = list(dict.fromkeys(columns)) if is_table(file, columns) else []
        for column in own or [""]:
            with _naming_the_flag():
                predictions = read(file, column)
            label = name if len(own) < 2 else f"{name}:{column}" if files[1:] else column
            yield System(label, file.name, predictions)


@contextlib.contextmanager
def _naming_the_flag() -> Iterator[None]:
    try:
        yield
    except ColumnError as error:
        raise M2Error(f"{error} Choose with {_COLUMN_FLAGS[error.role]}.") from None
