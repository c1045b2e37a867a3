"""The smaller subcommands of `m2-metric`."""

import shlex
from argparse import Namespace
from pathlib import Path

from ..errors import M2Error
from ..inputs.corrections import corrected
from ..inputs.files import name_of
from ..inputs.m2_text import M2Text
from ..integrations.space import write_space
from ..scoring.gold import gold_from
from ..scoring.scorer import sentence_scores
from ..text import printable
from .common import scoring_options, tell
from .corpus import read_corpus, read_parallel_text
from .output import check_paths, is_terminal, write_output
from .space_page import space_page


def sentences(arguments: Namespace) -> None:
    options, candidates = scoring_options(arguments), arguments.candidates
    if candidates < 1:
        raise M2Error(f"--candidates must be 1 or more, not {candidates}")
    gold, [system, *others] = read_corpus(arguments, arguments.output, candidates)
    if others:
        arguments.usage_error("give one SYSTEM")
    indices = [line // candidates for line in range(len(system.predictions))]
    scores = sentence_scores(system.predictions, gold, indices, **options)
    columns = [column.tolist() for column in scores]
    cells = ["{:.4f}" if column.dtype.kind == "f" else "{}" for column in scores]
    line = "\t".join(["{}", *cells]).format
    rows = map(line, (index + 1 for index in indices), *columns)
    write_output(arguments.output, "\n".join(["\t".join(["sentence", *scores._fields]), *rows, ""]))


def make(arguments: Namespace) -> None:
    blocks = gold_from(read_parallel_text(arguments))
    _write_users_text(arguments.output, "".join(f"{block}\n\n" for block in blocks))


def text(arguments: Namespace) -> None:
    check_paths([arguments.gold], arguments.output)
    annotator, lines = arguments.annotator, []
    annotators: set[int] = set()
    for tokens, edits in M2Text.from_file(arguments.gold)._parsed():
        annotators.update(edits)
        lines.append(corrected(tokens, edits.get(annotator, [])))
    if annotator is not None and annotator not in annotators:
        raise M2Error(
            f"{name_of(arguments.gold)}: no annotator {annotator}; there are {sorted(annotators)}"
        )
    _write_users_text(arguments.output, "".join(f"{line}\n" for line in lines))


def _write_users_text(path: str | None, content: str) -> None:
    if is_terminal(path):
        content = "\n".join(map(printable, content.split("\n")))
    write_output(path, content)


def space(arguments: Namespace) -> None:
    folder = Path(arguments.folder)
    name = write_space(folder, space_page() if arguments.sdk == "static" else None)
    tell(
        "Wrote the Space. To publish it, with your Hub name in place of USER:\n"
        "  hf auth login\n"
        # Left to itself, `hf upload` would create a Gradio Space.
        f"  hf repos create USER/{name} --repo-type space --space-sdk {arguments.sdk}\n"
        f"  hf upload USER/{name} {printable(shlex.quote(str(folder)))} . --repo-type space "
        '--exclude "*__pycache__*"'
    )
