"""`m2-metric score`."""

import json
import os
from argparse import Namespace
from collections.abc import Iterator

from ..analysis.breakdown import breakdown
from ..analysis.comparison import Comparison, compare
from ..analysis.differences import Differences
from ..analysis.tables import Tabular
from ..errors import M2Error
from ..reports.html import html_report
from ..reports.terminal import text_report
from ..text import printable
from .common import scoring_options
from .corpus import System, read_corpus
from .output import is_standard_output, is_terminal, print_all, write_output

FORMATS = ("text", "json", "markdown", "latex")


def score(arguments: Namespace) -> None:
    options = scoring_options(arguments)
    if arguments.edits and arguments.format != "text":
        raise M2Error(f"--edits prints text, so it cannot go with {arguments.format}")
    if arguments.diff and arguments.format not in ("text", "json"):
        raise M2Error(f"--diff prints text or JSON, so it cannot go with {arguments.format}")
    gold, systems = read_corpus(arguments, arguments.html)
    if arguments.diff and len(systems) < 2:
        raise M2Error("--diff needs two systems")
    comparison = compare(
        {system.name: system.predictions for system in systems},
        gold,
        resamples=arguments.resamples,
        trials=arguments.trials,
        seed=arguments.seed,
        **options,
    )
    if arguments.html:
        write_output(arguments.html, html_report(comparison))
        if is_standard_output(arguments.html):
            return
    if arguments.format == "json":
        sections = [_as_json(comparison, systems, arguments)]
    elif arguments.format == "text":
        sections = list(_as_text(comparison, arguments))
    else:
        sections = list(_as_tables(comparison, arguments))
    print_all(["\n\n".join(sections), "\n"])


def _as_json(comparison: Comparison, systems: list[System], arguments: Namespace) -> str:
    report = comparison.as_dict()
    for entry, system, scored in zip(report["systems"], systems, comparison.systems, strict=True):
        entry["path"] = system.path
        if arguments.breakdown:
            entry.update(breakdown(scored.result).as_dict())
    if arguments.diff:
        report["differences"] = [one.as_dict() for one in _against_the_first(comparison)]
    return json.dumps(report, indent=2)


def _as_text(comparison: Comparison, arguments: Namespace) -> Iterator[str]:
    colour = is_terminal() and not os.environ.get("NO_COLOR")
    for system in comparison.systems:
        if arguments.edits or arguments.breakdown:
            yield f"== {printable(system.name)}"
        if arguments.edits:
            yield text_report(system.result, colour=colour)
        if arguments.breakdown:
            yield str(breakdown(system.result))
    if arguments.diff:
        yield from (text_report(one, colour=colour) for one in _against_the_first(comparison))
    yield str(comparison)


def _as_tables(comparison: Comparison, arguments: Namespace) -> Iterator[str]:
    is_latex = arguments.format == "latex"
    written = Tabular.to_latex if is_latex else Tabular.to_markdown
    if arguments.breakdown:
        for system in comparison.systems:
            # Nothing in a name is markup in a comment, or in an indented line.
            yield ("% " if is_latex else "    ") + printable(system.name)
            yield written(breakdown(system.result))
    yield written(comparison)


def _against_the_first(comparison: Comparison) -> list[Differences]:
    return [comparison.differences(0, other) for other in range(1, len(comparison.systems))]
