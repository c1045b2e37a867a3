"""Read a file, a .gz file or standard input."""

import contextlib
import functools
import gzip
import io
import os
import sys
import zlib
from pathlib import Path
from typing import IO

from ..errors import M2Error

FilePath = str | os.PathLike[str]

SIZE_LIMIT = 1 << 30  # bytes, unpacked: about three million sentences of M2
_CHUNK = 1 << 20
_NOT_TEXT = {
    b"PK\x03\x04": "a zip archive, or an Office file such as .docx or .xlsx",
    b"\xd0\xcf\x11\xe0": "an Office file such as .doc or .xls",
    b"\x1f\x8b": "gzipped, but its name does not end in .gz",
    b"%PDF-": "a PDF",
}


class InputFile:
    """A file that is read at most once, since it may be a pipe. Messages call it `name`."""

    def __init__(self, path: FilePath, name: str | None = None) -> None:
        self.path, self.name = path, name or name_of(path)
        file_name = os.fspath(path).lower()
        self._gzipped = file_name.endswith(".gz")
        self.suffix = Path(file_name.removesuffix(".gz")).suffix

    @functools.cached_property
    def content(self) -> bytes:
        content = io.BytesIO()
        with self._open() as stream:
            unpacked = gzip.GzipFile(fileobj=stream) if self._gzipped else stream
            try:
                while chunk := unpacked.read(_CHUNK):
                    content.write(chunk)
                    self.check_size(content.tell())
            except (gzip.BadGzipFile, EOFError, zlib.error) as error:
                raise M2Error(f"{self.name}: not a whole gzip file ({error})") from None
        return content.getvalue()

    def text(self) -> str:
        """The text without its BOM, and with "\\n" for every line end."""
        for signature, kind in _NOT_TEXT.items():
            if self.content.startswith(signature):
                raise M2Error(f"{self.name}: not text; this is {kind}")
        try:
            text = self.content.decode("utf-8-sig")
        except UnicodeDecodeError as error:
            line = len(error.object[: error.start + 1].splitlines())
            raise M2Error(
                f"{self.name}, line {line}: not UTF-8 text; save the file as UTF-8"
            ) from None
        if not text:
            raise M2Error(f"{self.name}: the file is empty")
        return with_line_feeds(text)

    def check_size(self, size: int) -> None:
        if size > SIZE_LIMIT:
            raise M2Error(f"{self.name}: too large; the limit is {SIZE_LIMIT >> 20} MiB, unpacked")

    def _open(self) -> contextlib.AbstractContextManager[IO[bytes]]:
        if self.path != "-":
            self.check_size(Path(self.path).stat().st_size)
            return Path(self.path).open("rb")
        if sys.stdin is None:
            raise M2Error("standard input is closed")
        return contextlib.nullcontext(sys.stdin.buffer)


def name_of(path: FilePath) -> str:
    return "standard input" if path == "-" else os.fspath(path)


def read_text(path: FilePath) -> str:
    return InputFile(path).text()


def with_line_feeds(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text


def lines_of(text: str, expected: int = 0) -> list[str]:
    """A file's lines, less any blank ones at the end beyond the `expected` number."""
    lines = text.split("\n")
    if not lines[-1]:
        lines.pop()
    drop_blank_end(lines, expected)
    return lines


def drop_blank_end(lines: list[str], expected: int) -> None:
    while len(lines) > expected and not str(lines[-1]).strip():
        lines.pop()
