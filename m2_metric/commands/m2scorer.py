"""`m2scorer`, a replacement for the NUS script."""

import argparse
import sys
from collections.abc import Sequence

from ..reports.nus import summary, verbose_report
from ..scoring.gold import Gold
from ..scoring.scorer import score
from .common import FILES, add_scoring_options, check_paths, read_sentences, run, scoring_options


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
    result = score(read_sentences(arguments.system, len(gold), arguments.gold), gold, **options)
    if arguments.verbose:
        sys.stdout.writelines(verbose_report(result))
    sys.stdout.write(summary(result))
