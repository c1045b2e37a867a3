"""What both commands share: the scoring flags, and how a run ends."""

import argparse
import gc
import os
import re
import signal
import sys
import warnings
from collections.abc import Sequence
from typing import Any

from ..errors import M2Error, M2Warning
from ..options import OPTION_NAMES, VARIANTS, VERSION, Options
from ..text import printable

FILES = "Files are UTF-8 and may be gzipped. - is standard input."

_PIPE_CLOSED = 141  # as a shell reports that signal
_NUS_FLAG_WITH_DASHES = re.compile(r"^--((max|ignore)-[a-z-]*)")


def add_scoring_options(parser: argparse.ArgumentParser) -> "argparse._ArgumentGroup":
    """Only the flags that the user gives are set, since an option may rule out another."""
    defaults = Options()
    group = parser.add_argument_group("scoring", argument_default=argparse.SUPPRESS)
    group.add_argument(
        "--beta", type=float, help=f"weight of recall in F (default {defaults.beta})"
    )
    group.add_argument(
        "--max_unchanged_words",
        type=int,
        metavar="N",
        help=f"unchanged tokens allowed in one edit (default {defaults.max_unchanged_words})",
    )
    group.add_argument(
        "--ignore_whitespace_casing",
        action="store_true",
        help="leave out system edits that change only spaces and case",
    )
    group.add_argument(
        "--variant",
        choices=VARIANTS,
        help=f"the nus variants repeat the NUS scorer's faults (default {defaults.variant})",
    )
    return group


def scoring_options(arguments: argparse.Namespace) -> dict[str, Any]:
    options = {name: value for name, value in vars(arguments).items() if name in OPTION_NAMES}
    if options.get("tokenize") == "none":
        options["tokenize"] = None
    Options.of(options)
    return options


def tell(message: str) -> None:
    if sys.stderr is not None:  # `print` would turn to standard output.
        print(message, file=sys.stderr)


def run(parser: argparse.ArgumentParser, argv: Sequence[str] | None) -> int:
    """Run the function that the arguments name, and turn each failure into one line."""
    parser.add_argument("--version", action="version", version=f"m2_metric {VERSION}")
    arguments = _parse(parser, sys.argv[1:] if argv is None else argv)
    gc.disable()  # Searching Numba's objects for garbage, at exit too, takes a fifth of a run.

    def report(kind: str, message: object) -> None:
        tell(f"{parser.prog}: {kind}: {printable(str(message))}")

    try:
        with warnings.catch_warnings():
            warnings.simplefilter("default", M2Warning)
            warnings.showwarning = lambda message, *_: report("warning", message)
            arguments.command(arguments)
            return 0
    except BrokenPipeError:
        return _PIPE_CLOSED
    except KeyboardInterrupt:
        # A shell stops its loop only if the command dies of the signal.
        signal.signal(signal.SIGINT, signal.SIG_DFL)
        signal.raise_signal(signal.SIGINT)
    except MemoryError:
        report("error", "out of memory")
    except (M2Error, OSError) as error:
        file_name = getattr(error, "filename", None)
        report("error", f"{file_name}: {os.strerror(error.args[0])}" if file_name else error)
    finally:
        gc.freeze()
        gc.enable()
    return 1


def _parse(parser: argparse.ArgumentParser, words: Sequence[str]) -> argparse.Namespace:
    # As aliases, the spellings with dashes would make NUS's `--max` and `--ignore` ambiguous.
    respelt = [
        _NUS_FLAG_WITH_DASHES.sub(lambda flag: "--" + flag[1].replace("-", "_"), word)
        for word in words
    ]
    arguments, rest = parser.parse_known_args(respelt)
    # argparse ends a list of files at the first flag, and leaves the later ones over.
    end_of_flags = rest.index("--") if "--" in rest else len(rest)
    unknown = [word for word in rest[:end_of_flags] if word.startswith("-") and word != "-"]
    if unknown or (rest and "files" not in arguments):
        parser.error(f"unrecognized arguments: {' '.join(unknown or rest)}")
    if rest:
        arguments.files += rest[:end_of_flags] + rest[end_of_flags + 1 :]
    return arguments
