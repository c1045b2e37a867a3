"""Read UTF-8 text from a file, a .gz file or standard input."""

import gzip
import os
import sys
import zlib
from pathlib import Path

from ..errors import M2Error

FilePath = str | os.PathLike[str]


def name_of(path: FilePath) -> str:
    return "standard input" if path == "-" else os.fspath(path)


def read_text(path: FilePath) -> str:
    """The file's text without its BOM, and with "\\n" for every line end."""
    name = name_of(path)
    content = sys.stdin.buffer.read() if path == "-" else Path(path).read_bytes()
    try:
        text = (gzip.decompress(content) if name.endswith(".gz") else content).decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = len(error.object[: error.start + 1].splitlines())
        raise M2Error(f"{name}, line {line}: not UTF-8 text; save the file as UTF-8") from None
    except (gzip.BadGzipFile, EOFError, zlib.error) as error:
        raise M2Error(f"{name}: not a whole gzip file ({error})") from None
    if not text:
        raise M2Error(f"{name}: the file is empty")
    return with_line_feeds(text)


def with_line_feeds(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text


def lines_of(text: str, expected: int = 0) -> list[str]:
    """A file's lines, less any blank ones at the end beyond the `expected` number."""
    lines = text.split("\n")
    if not lines[-1]:
        lines.pop()
    while len(lines) > expected and not lines[-1].strip():
        lines.pop()
    return lines
