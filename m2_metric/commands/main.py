"""The arguments of `m2-metric`."""

from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Sequence

from ..options import MATCHINGS, TOKENIZERS
from . import subcommands
from .common import FILES, add_scoring_options, run
from .corpus import add_corpus_arguments
from .score import FORMATS, score

_GOLD_AND_SYSTEM = (
    "GOLD is an M2 file, or a table of sources and corrections. SYSTEM is a model's output. "
    "TABLE holds all three."
)


def main(argv: Sequence[str] | None = None) -> int:
    parser = ArgumentParser(
        prog="m2-metric", description="Tools around the M2 (MaxMatch) score.", epilog=FILES
    )
    choices = parser.add_subparsers(required=True, metavar="COMMAND")

    def add(command: Callable[[Namespace], None], purpose: str, *forms: str) -> ArgumentParser:
        usage = "\n       ".join(f"%(prog)s [options] {form}" for form in forms) or None
        subparser = choices.add_parser(
            command.__name__, help=purpose, description=purpose, usage=usage
        )
        subparser.set_defaults(command=command)
        return subparser

    systems = add(
        score,
        "score and compare systems, and show their errors",
        "GOLD SYSTEM...",
        "SYSTEM... --sources FILE --references FILE...",
        "TABLE",
    )
    sentences = add(
        subcommands.sentences,
        "score each sentence on its own, as tab-separated values",
        "GOLD SYSTEM",
        "SYSTEM --sources FILE --references FILE...",
        "TABLE",
    )
    make = add(
        subcommands.make,
        "build an M2 file from sources and their corrections",
        "SOURCE CORRECTION...",
        "TABLE",
    )
    text = add(subcommands.text, "write the sources, or one annotator's corrections")
    space = add(subcommands.space, "write a folder to upload as a Hub Space")

    for subparser in (systems, sentences):
        add_corpus_arguments(subparser, _GOLD_AND_SYSTEM, with_systems=True)
        _add_scoring_arguments(subparser)
    for subparser in (sentences, make, text):
        subparser.add_argument("-o", "--output", metavar="FILE", help="instead of standard output")
    _add_report_arguments(systems)
    _add_sampling_arguments(systems)
    sentences.add_argument(
        "--candidates", type=int, default=1, metavar="N", help="lines of output for each source"
    )
    add_corpus_arguments(
        make, "the sources, then a file for each annotator; or one table", with_systems=False
    )
    text.add_argument("gold", metavar="GOLD", help="M2 file")
    text.add_argument("--annotator", type=int, metavar="ID", help="apply this annotator's edits")
    space.add_argument("folder", metavar="DIR", help="a new or empty folder")
    space.add_argument(
        "--sdk",
        choices=("static", "gradio"),
        default="static",
        help="gradio makes the app its page, and needs a paid account (default %(default)s)",
    )
    return run(parser, argv)


def _add_scoring_arguments(parser: ArgumentParser) -> None:
    group = add_scoring_options(parser)
    group.add_argument(
        "--tokenize",
        choices=[*TOKENIZERS, "none"],
        help="split the output if it needs it (auto, the default), like the gold's sources, "
        "into characters, or not at all",
    )
    group.add_argument(
        "--matching",
        choices=MATCHINGS,
        help="span counts as ERRANT does, and comes close to its score (default maxmatch)",
    )


def _add_report_arguments(parser: ArgumentParser) -> None:
    group = parser.add_argument_group("what to show")
    group.add_argument("--format", choices=FORMATS, default="text", help="(default %(default)s)")
    group.add_argument(
        "--json", dest="format", action="store_const", const="json", help="short for --format json"
    )
    group.add_argument(
        "--breakdown", action="store_true", help="add scores by error type and operation"
    )
    group.add_argument("--edits", action="store_true", help="show right, wrong and missed edits")
    group.add_argument(
        "--diff", action="store_true", help="show where each system differs from the first"
    )
    group.add_argument("--html", metavar="FILE", help="write all of this as one page")


def _add_sampling_arguments(parser: ArgumentParser) -> None:
    group = parser.add_argument_group("significance")
    group.add_argument(
        "--resamples",
        type=int,
        default=1000,
        metavar="N",
        help="for the intervals; 0 skips them (default %(default)s)",
    )
    group.add_argument(
        "--trials",
        type=int,
        default=10_000,
        metavar="N",
        help="for the p-values; 0 skips them (default %(default)s)",
    )
    group.add_argument(
        "--seed", type=int, default=0, metavar="N", help="for both (default %(default)s)"
    )
