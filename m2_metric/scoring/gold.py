"""Gold annotations, read once and scored against many times."""

import functools
import hashlib
from collections.abc import Iterable, Sequence

from ..engine.encoded_gold import EncodedGold, pack
from ..errors import M2Error
from ..inputs.files import with_line_feeds
from ..inputs.m2_text import M2Text, as_blocks
from ..inputs.rows import Sentences
from .from_parallel import blocks_from_parallel

_CACHED_GOLDS = 8
_CACHED_CHARACTERS = 20_000_000  # in one gold


class Gold(M2Text):
    """Prepared references, from `from_file`, `from_blocks` or `from_parallel`.

    It is also the sequence of its M2 blocks.
    """

    def __init__(
        self, blocks: Sequence[str], file_name: str | None = None, first_line: int = 1
    ) -> None:
        super().__init__(blocks, file_name, first_line)
        if not blocks:
            raise M2Error("references: empty, there are no sentences")
        self._tidy = pack(self.parsed(), tidy=True)

    @classmethod
    def from_parallel(
        cls, sources: Sentences, corrections: Iterable[str | Sequence[str]]
    ) -> "Gold":
        """Derive the edits from tokenized text: for each source a correction, or a list of them."""
        return cls(blocks_from_parallel(sources, corrections))

    def __repr__(self) -> str:
        return f"<Gold of {len(self):,} sentences>"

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

    def packed(self, *, tidy: bool = True) -> EncodedGold:
        return self._tidy if tidy or self._tidy.first_untidy is None else self._as_written

    @functools.cached_property
    def _as_written(self) -> EncodedGold:
        return pack(self.parsed(), tidy=False)


References = Gold | Iterable[str]


def as_gold(references: References) -> Gold:
    """A Gold for the references. The last few are remembered, as each validation repeats them."""
    if isinstance(references, Gold):
        return references
    blocks = as_blocks(references)
    return _remembered(blocks) if sum(map(len, blocks)) <= _CACHED_CHARACTERS else Gold(blocks)


_remembered = functools.lru_cache(_CACHED_GOLDS)(Gold)
