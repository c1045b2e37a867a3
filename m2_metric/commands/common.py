"""What both commands share: options, input files, output files and how failures end."""

import argparse
import contextlib
import gc
import gzip
import io
import os
import shutil
import sys
import uuid
import warnings
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from ..errors import M2Error, M2Warning
from ..inputs.files import lines_of, name_of, read_text
from ..inputs.rows import check_counts
from ..options import OPTION_NAMES, VARIANTS, VERSION, Options
from ..text import printable

FILES = "Files are UTF-8 and may be gzipped. - is standard input."

_INTERRUPTED, _PIPE_CLOSED = 130, 141  # as a shell reports these signals


def add_scoring_options(parser: argparse.ArgumentParser) -> None:
    defaults = Options()
    parser.add_argument(
        "--beta",
        type=float,
        default=defaults.beta,
        help="weight of recall in F (default %(default)s)",
    )
    parser.add_argument(
        "--max_unchanged_words",
        "--max-unchanged-words",
        type=int,
        default=defaults.max_unchanged_words,
        metavar="N",
        help="unchanged tokens allowed in one edit (default %(default)s)",
    )
    parser.add_argument(
        "--ignore_whitespace_casing",
        "--ignore-whitespace-casing",
        action="store_true",
        help="leave out system edits that change only spaces and case",
    )
    parser.add_argument(
        "--variant",
        choices=VARIANTS,
        default=defaults.variant,
        help="the nus variants repeat the NUS scorer's faults (default %(default)s)",
    )


def scoring_options(arguments: argparse.Namespace) -> dict[str, Any]:
    options = {name: value for name, value in vars(arguments).items() if name in OPTION_NAMES}
    Options.of(options)
    return options


def check_paths(inputs: Sequence[str], output: str | None = None) -> None:
    if inputs.count("-") > 1:
        raise M2Error("only one file can be standard input")
    if output and Path(output).is_file():
        for path in inputs:
            status = os.fstat(sys.stdin.fileno()) if path == "-" else Path(path).stat()
            if os.path.samestat(status, Path(output).stat()):
                raise M2Error(f"{output}: this is an input, so it will not be overwritten")


def read_sentences(path: str, expected: int, against: str) -> list[str]:
    """A file with one sentence to a line, and as many as the file `against` has."""
    lines = lines_of(read_text(path), expected)
    if (
        lines[:1]
        and lines[0].startswith("S ")
        and any(line.startswith("A ") and "|||" in line for line in lines[:50])
    ):
        raise M2Error(
            f"{name_of(path)}: expected plain text, but this is M2. Are the arguments swapped?"
        )
    check_counts(len(lines), expected, (name_of(path), name_of(against)))
    return lines


def write_output(path: str | None, text: str) -> None:
    """Write to standard output, or to a file that appears whole or not at all."""
    if path in (None, "-"):
        sys.stdout.write(text)
        return
    content = gzip.compress(text.encode()) if path.endswith(".gz") else text.encode()
    if Path(path).exists() and not Path(path).is_file():  # a pipe or a device
        Path(path).write_bytes(content)
        return
    target = Path(path).resolve()
    partial = target.with_name(f".{uuid.uuid4().hex}.partial")
    try:
        partial.touch()
        if target.exists():
            shutil.copymode(target, partial)
        partial.write_bytes(content)
        partial.replace(target)
    except OSError as error:
        raise M2Error(f"{path}: {error.strerror}") from None
    finally:
        with contextlib.suppress(OSError):
            partial.unlink()


def run(parser: argparse.ArgumentParser, argv: Sequence[str] | None) -> int:
    """Run the function that the arguments name, and turn each failure into one line."""
    parser.add_argument("--version", action="version", version=f"m2_metric {VERSION}")
    arguments = parser.parse_args(argv)
    gc.freeze()  # Searching Numba's objects for garbage, above all at exit, takes a fifth of a run.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")

    def tell(kind: str, message: object) -> None:
        print(f"{parser.prog}: {kind}: {printable(str(message))}", file=sys.stderr)

    try:
        with warnings.catch_warnings():
            warnings.simplefilter("default", M2Warning)
            warnings.showwarning = lambda message, *_: tell("warning", message)
            arguments.command(arguments)
            sys.stdout.flush()
    except BrokenPipeError:
        os._exit(_PIPE_CLOSED)  # A normal exit would try to flush again.
    except KeyboardInterrupt:
        os._exit(_INTERRUPTED)  # A normal exit would wait for the worker threads.
    except (M2Error, OSError) as error:
        file_name = getattr(error, "filename", None)
        tell("error", f"{file_name}: {os.strerror(error.args[0])}" if file_name else error)
        return 1
    return 0
