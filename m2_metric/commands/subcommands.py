"""What each subcommand of `m2-metric` does."""

import json
import os
import shlex
import sys
from argparse import Namespace
from pathlib import Path

from ..analysis.breakdown import breakdown
from ..analysis.comparison import Comparison, compare
from ..errors import M2Error
from ..inputs.corrections import corrected
from ..inputs.files import lines_of, name_of, read_text
from ..inputs.m2_text import M2Text
from ..integrations.space import write_space
from ..reports.html import html_report
from ..reports.terminal import text_report
from ..scoring.gold import Gold
from ..scoring.scorer import SentenceScores, sentence_scores
from ..text import printable
from .common import check_paths, read_sentences, scoring_options, write_output


def score(arguments: Namespace) -> None:
    options = scoring_options(arguments)
    if arguments.json and arguments.edits:
        raise M2Error("--edits prints text, so it cannot go with --json")
    check_paths([arguments.gold, *arguments.systems], arguments.html)
    gold = Gold.from_file(arguments.gold)
    systems: dict[str, list[str]] = {}
    for number, path in enumerate(arguments.systems, 1):
        name = f"{path} ({number})" if path in systems else name_of(path)
        systems[name] = read_sentences(path, len(gold), arguments.gold)
    comparison = compare(
        systems,
        gold,
        resamples=arguments.resamples,
        trials=arguments.trials,
        seed=arguments.seed,
        **options,
    )
    if arguments.html:
        write_output(arguments.html, html_report(comparison))
    if arguments.html != "-":
        (_print_json if arguments.json else _print_text)(comparison, arguments)


def _print_json(comparison: Comparison, arguments: Namespace) -> None:
    report = comparison.as_dict()
    if arguments.breakdown:
        for entry, system in zip(report["systems"], comparison.systems, strict=True):
            entry.update(breakdown(system.result).as_dict())
    print(json.dumps(report, indent=2))


def _print_text(comparison: Comparison, arguments: Namespace) -> None:
    colour = sys.stdout.isatty() and not os.environ.get("NO_COLOR")
    for name, result, _, _ in comparison.systems:
        if arguments.edits or arguments.breakdown:
            print(f"== {printable(name)}\n")
        if arguments.edits:
            print(text_report(result, colour=colour), end="\n\n")
        if arguments.breakdown:
            print(breakdown(result), end="\n\n")
    print(comparison)


def sentences(arguments: Namespace) -> None:
    options, candidates = scoring_options(arguments), arguments.candidates
    if candidates < 1:
        raise M2Error(f"--candidates must be 1 or more, not {candidates}")
    check_paths([arguments.gold, arguments.system], arguments.output)
    gold = Gold.from_file(arguments.gold)
    against = arguments.gold if candidates == 1 else f"{arguments.gold} times {candidates}"
    predictions = read_sentences(arguments.system, len(gold) * candidates, against)
    indices = [line // candidates for line in range(len(predictions))]
    scores = sentence_scores(predictions, gold, indices, **options)
    line = "{}\t{:.4f}\t{:.4f}\t{:.4f}\t{}\t{}\t{}\t{}\n".format
    rows = map(line, (index + 1 for index in indices), *(column.tolist() for column in scores))
    write_output(
        arguments.output, "\t".join(["sentence", *SentenceScores._fields]) + "\n" + "".join(rows)
    )


def make(arguments: Namespace) -> None:
    check_paths([arguments.source, *arguments.corrections], arguments.output)
    sources = lines_of(read_text(arguments.source))
    if not sources:
        raise M2Error(f"{name_of(arguments.source)}: empty, there are no sentences")
    corrections = [
        read_sentences(path, len(sources), arguments.source) for path in arguments.corrections
    ]
    blocks = Gold.from_parallel(sources, zip(*corrections, strict=True))
    write_output(arguments.output, "".join(f"{block}\n\n" for block in blocks))


def text(arguments: Namespace) -> None:
    check_paths([arguments.gold], arguments.output)
    annotator, lines = arguments.annotator, []
    annotators: set[int] = set()
    for tokens, edits in M2Text.from_file(arguments.gold).parsed():
        annotators.update(edits)
        lines.append(corrected(tokens, edits.get(annotator, [])))
    if annotator is not None and annotator not in annotators:
        raise M2Error(
            f"{name_of(arguments.gold)}: no annotator {annotator}; there are {sorted(annotators)}"
        )
    if arguments.output in (None, "-") and sys.stdout.isatty():
        lines = list(map(printable, lines))
    write_output(arguments.output, "".join(f"{line}\n" for line in lines))


def space(arguments: Namespace) -> None:
    name = write_space(Path(arguments.folder))
    upload = shlex.join(
        ["hf", "upload", f"USER/{name}", arguments.folder, ".", "--repo-type", "space"]
    )
    print(f"Wrote the Space. To publish it: {printable(upload)}", file=sys.stderr)
