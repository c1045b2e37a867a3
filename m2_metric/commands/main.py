"""The arguments of `m2-metric`."""

import argparse
from collections.abc import Callable, Sequence

from ..options import TOKENIZERS
from . import subcommands
from .common import FILES, add_scoring_options, run


def main(argv: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(
        prog="m2-metric",
        description="Tools around the M2 (MaxMatch) score.",
        epilog=FILES,
    )
    choices = parser.add_subparsers(required=True, metavar="COMMAND")

    def add(command: Callable[[argparse.Namespace], None], purpose: str) -> argparse.ArgumentParser:
        subparser = choices.add_parser(command.__name__, help=purpose, description=purpose)
        subparser.set_defaults(command=command)
        return subparser

    score = add(subcommands.score, "score and compare systems, and show their errors")
    sentences = add(
        subcommands.sentences, "score each sentence on its own, as tab-separated values"
    )
    make = add(subcommands.make, "build an M2 file from tokenized parallel text")
    text = add(subcommands.text, "write the sources, or one annotator's corrections")
    space = add(subcommands.space, "write a folder to upload as a Hub Space")
    for subparser in (score, sentences, text):
        subparser.add_argument("gold", metavar="GOLD", help="M2 file")
    for subparser in (sentences, make, text):
        subparser.add_argument("-o", "--output", metavar="FILE", help="instead of standard output")
    for subparser in (score, sentences):
        add_scoring_options(subparser)
        subparser.add_argument(
            "--tokenize",
            choices=TOKENIZERS,
            help="tokenize the output like the gold's sources, or into characters",
        )

    _add_score_arguments(score)
    sentences.add_argument("system", metavar="SYSTEM", help="output, one sentence to a line")
    sentences.add_argument(
        "--candidates", type=int, default=1, metavar="N", help="lines of output for each source"
    )
    make.add_argument("source", metavar="SOURCE", help="one sentence to a line")
    make.add_argument(
        "corrections", metavar="CORRECTION", nargs="+", help="a file for each annotator"
    )
    text.add_argument("--annotator", type=int, metavar="ID", help="apply this annotator's edits")
    space.add_argument("folder", metavar="DIR", help="a new or empty folder")
    return run(parser, argv)


def _add_score_arguments(score: argparse.ArgumentParser) -> None:
    score.add_argument(
        "systems", metavar="SYSTEM", nargs="+", help="outputs; each is tested against the first"
    )
    score.add_argument("--json", action="store_true", help="print JSON instead of a table")
    score.add_argument(
        "--breakdown", action="store_true", help="add scores by error type and operation"
    )
    score.add_argument("--edits", action="store_true", help="show right, wrong and missed edits")
    score.add_argument("--html", metavar="FILE", help="write all of this as one page")
    score.add_argument(
        "--resamples",
        type=int,
        default=1000,
        metavar="N",
        help="for the interval; 0 skips it (default %(default)s)",
    )
    score.add_argument(
        "--trials",
        type=int,
        default=10_000,
        metavar="N",
        help="for the p-value; 0 skips it (default %(default)s)",
    )
    score.add_argument("--seed", type=int, default=0, help="for both (default %(default)s)")
