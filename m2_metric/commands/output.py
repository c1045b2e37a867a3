"""Write results so that none is cut short unnoticed, and no input is lost."""

import contextlib
import gzip
import os
import shutil
import sys
import uuid
from collections.abc import Iterable, Sequence
from pathlib import Path

from ..errors import M2Error


def check_paths(inputs: Sequence[str], output: str | None = None) -> None:
    if inputs.count("-") > 1:
        raise M2Error("only one file can be standard input")
    if output and Path(output).is_file():
        for path in inputs:
            status = os.fstat(0) if path == "-" else Path(path).stat()
            if os.path.samestat(status, Path(output).stat()):
                raise M2Error(f"{output}: this is an input, so it will not be overwritten")


def is_standard_output(path: str | None) -> bool:
    if path is None or path == "-":
        return True
    try:
        return os.path.samestat(Path(path).stat(), os.fstat(1))  # as /dev/stdout is
    except OSError:
        return False


def is_terminal(path: str | None = None) -> bool:
    return is_standard_output(path) and sys.stdout is not None and sys.stdout.isatty()


def print_all(pieces: Iterable[str]) -> None:
    if sys.stdout is None:
        raise M2Error("standard output is closed")
    # Under PYTHONUNBUFFERED, sys.stdout ignores a short write. Otherwise it fails again at exit.
    try:
        with open(
            sys.stdout.fileno(), "w", encoding="utf-8", errors="backslashreplace", closefd=False
        ) as stream:
            stream.writelines(pieces)
    except OSError as error:
        error.filename = "standard output"
        raise


def write_output(path: str | None, text: str) -> None:
    """Write to standard output, or to a file that appears whole or not at all."""
    if path is None or is_standard_output(path):
        print_all([text])
        return
    content = text.encode(errors="backslashreplace")
    if path.lower().endswith(".gz"):
        content = gzip.compress(content)
    try:
        if _is_stream(Path(path)):
            with Path(path).open("ab") as stream:
                stream.write(content)
        else:
            _replace(Path(path).resolve(), content)
    except OSError as error:
        error.filename = path
        raise


def _is_stream(path: Path) -> bool:
    """A pipe, a device, or a file that the shell has opened already."""
    is_descriptor = path.parent.resolve() == Path("/dev/fd").resolve()
    return is_descriptor or path == Path("/dev/stderr") or (path.exists() and not path.is_file())


def _replace(target: Path, content: bytes) -> None:
    partial = target.with_name(f".{uuid.uuid4().hex}.partial")
    try:
        partial.touch()
        if target.exists():
            shutil.copymode(target, partial)
        partial.write_bytes(content)
        partial.replace(target)
    finally:
        with contextlib.suppress(OSError):
            partial.unlink()
