"""The text of an M2 corpus, block by block, and where in the user's input each block is."""

from collections.abc import Iterable, Iterator, Sequence
from typing import TypeVar, overload

from ..errors import M2Error
from .files import FilePath, name_of, read_text, with_line_feeds
from .m2_format import Block, BlockError, parse_block, split_blocks
from .references import as_blocks

Text = TypeVar("Text", bound="M2Text")


class M2Text(Sequence[str]):
    def __init__(
        self, blocks: Sequence[str], file_name: str | None = None, first_line: int = 1
    ) -> None:
        self._blocks, self._file_name, self._first_line = tuple(blocks), file_name, first_line

    @classmethod
    def from_file(cls: type[Text], path: FilePath) -> Text:
        """Read an M2 file, which may be gzipped."""
        return cls.from_text(read_text(path), name_of(path))

    @classmethod
    def from_text(cls: type[Text], text: str, name: str = "text") -> Text:
        """Take the content of an M2 file. Messages will call it `name`."""
        blocks, first_line = split_blocks(with_line_feeds(text).removeprefix("\ufeff")), 1
        if not blocks[0].strip():
            first_line += blocks.pop(0).count("\n") + 1
        if not blocks:
            raise M2Error(f"{name}: empty, there are no sentences")
        return cls(blocks, name, first_line)

    @classmethod
    def from_blocks(cls: type[Text], blocks: Iterable[str]) -> Text:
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

    def _parsed(self) -> Iterator[Block]:
        return map(self._parse, range(len(self)))

    def _parse(self, index: int) -> Block:
        try:
            return parse_block(self._blocks[index])
        except BlockError as error:
            raise M2Error(f"{self._place(index, error.line_offset)}: {error}") from None

    def _place(self, index: int, line_offset: int = 0) -> str:
        """Where a line of a block is, in the terms that the user knows."""
        if self._file_name is None:
            return f"references, row {index}" + (f", line {line_offset + 1}" if line_offset else "")
        above = sum(block.count("\n") + 1 for block in self._blocks[:index])
        return f"{self._file_name}, line {self._first_line + above + line_offset}"
