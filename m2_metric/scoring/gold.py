"""Gold annotations, read once and scored against many times."""

import functools
import hashlib
import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, overload

from .errors import M2Error, excerpt
from .m2_format import Block, BlockError, parse_block, split_blocks
from .packing import Packed, pack
from .rows import as_list
from .textfiles import FilePath, name_of, read_text, with_line_feeds

_CACHED_GOLDS = 8
_CACHED_CHARACTERS = 20_000_000  # in one gold


class Gold(Sequence[str]):
    """Prepared references. It is also the sequence of its M2 blocks."""

    def __init__(self, blocks: Sequence[str], file_name: str | None = None, first_line: int = 1) -> None:
        """Use `from_file`, `from_blocks` or `from_parallel`."""
        if not blocks:
            raise M2Error(f"{file_name or 'references'}: empty, there are no sentences")
        self._blocks, self._file_name, self._first_line = blocks, file_name, first_line
        self._tidy = pack(self.parsed(), tidy=True)

    @classmethod
    def from_file(cls, path: FilePath) -> "Gold":
        """Read an M2 file, which may be gzipped."""
        blocks, first_line = split_blocks(read_text(path)), 1
        if not blocks[0].strip():
            first_line += blocks.pop(0).count("\n") + 1
        return cls(blocks, name_of(path), first_line)

    @classmethod
    def from_blocks(cls, blocks: Iterable[str]) -> "Gold":
        """Take one M2 block, an S line and its A lines, for each sentence."""
        return cls(as_blocks(blocks))

    def __len__(self) -> int:
        return len(self._blocks)

    @overload
    def __getitem__(self, index: int) -> str: ...
    @overload
    def __getitem__(self, index: slice) -> list[str]: ...
    def __getitem__(self, index: int | slice) -> str | list[str]:
        if isinstance(index, slice):
            return [block.strip() for block in self._blocks[index]]
        return self._blocks[index].strip()

    def __repr__(self) -> str:
        return f"<Gold of {len(self):,} sentences>"

    def __reduce__(self) -> tuple[Any, ...]:
        # Only the text is stored, so that any later version can load it.
        return Gold, (self._blocks, self._file_name, self._first_line)

    @functools.cached_property
    def sources(self) -> list[str]:
        """The tokenized source sentences."""
        return [" ".join(self._tidy.source(index)) for index in range(len(self))]

    @functools.cached_property
    def digest(self) -> str:
        """A hash of the S and A lines that ignores how the file was saved."""
        digest = hashlib.sha256()
        for source, block in zip(self.sources, self._blocks, strict=True):
            lines = [line.strip() for line in with_line_feeds(block).split("\n")]
            text = "\n".join([f"S {source}", *[line for line in lines if line.startswith("A")], ""])
            digest.update(text.encode("utf-8", "surrogatepass"))
        return digest.hexdigest()[:12]

    def packed(self, *, tidy: bool = True) -> Packed:
        return self._tidy if tidy or self._tidy.first_untidy is None else self._as_written

    @functools.cached_property
    def _as_written(self) -> Packed:
        return pack(self.parsed(), tidy=False)

    def parsed(self) -> Iterator[Block]:
        for index, block in enumerate(self._blocks):
            try:
                yield parse_block(block)
            except BlockError as error:
                raise M2Error(f"{self.place(index, error.line_offset)}: {error}") from None

    def place(self, index: int, line_offset: int = 0) -> str:
        """Where a line of a block is, in the terms that the user knows."""
        if self._file_name is None:
            return f"references, row {index}" + (f", line {line_offset + 1}" if line_offset else "")
        above = sum(block.count("\n") + 1 for block in self._blocks[:index])
        return f"{self._file_name}, line {self._first_line + above + line_offset}"


References = Gold | Iterable[str]


def as_blocks(references: Iterable[str]) -> tuple[str, ...]:
    blocks = tuple(as_list(references, "references"))
    if not set(map(type, blocks)) <= {str}:
        for row, block in enumerate(blocks):
            if not isinstance(block, str):
                raise M2Error(f"references, row {row}: expected an M2 block as a string, not {excerpt(block)}")
    return blocks


def as_gold(references: References) -> Gold:
    """A Gold for the references. The last few are remembered, as each validation repeats them."""
    if isinstance(references, Gold):
        return references
    blocks = as_blocks(references)
    return _remembered(blocks) if sum(map(len, blocks)) <= _CACHED_CHARACTERS else Gold(blocks)


_remembered = functools.lru_cache(_CACHED_GOLDS)(Gold)
