"""`m2scorer`, a replacement for the NUS script."""

import argparse
from collections.abc import Sequence

from ..errors import warn
from ..inputs.corpus_files import read_lines
from ..inputs.files import InputFile, name_of
from ..inputs.rows import check_counts
from ..inputs.tables import is_table
from ..reports.nus import summary, verbose_report
from ..scoring.gold import Gold
from ..scoring.scorer import score
from .common import FILES, add_scoring_options, run, scoring_options
from .output import check_paths, print_all


def main(argv: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(
        prog="m2scorer",
        description="The M2 (MaxMatch) score of a system's output.",
        epilog=FILES,
    )
    parser.add_argument("system", metavar="SYSTEM", help="tokenized output, one sentence to a line")
    parser.add_argument("gold", metavar="GOLD", help="M2 file")
    parser.add_argument(
        "-v",
        "--verbose",
        "--very_verbose",
        action="store_true",
        help="show the edits of every sentence",
    )
    add_scoring_options(parser)
    parser.set_defaults(command=_score)
    return run(parser, argv)


def _score(arguments: argparse.Namespace) -> None:
    options = scoring_options(arguments)
    check_paths([arguments.system, arguments.gold])
    gold = Gold.from_file(arguments.gold)
    system = InputFile(arguments.system)
    predictions = read_lines(system, len(gold))
    check_counts(len(predictions), len(gold), (system.name, name_of(arguments.gold)))
    if is_table(system):
        warn(f"{system.name}: its lines are scored whole. To read a table, use m2-metric score")
    result = score(predictions, gold, tokenize=None, **options)
    if arguments.verbose:
        print_all(verbose_report(result))
    print_all([summary(result)])
