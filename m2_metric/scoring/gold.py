"""Gold annotations, read once and scored against many times."""

import functools
import hashlib
from collections.abc import Iterable, Sequence
from typing import Any

from ..engine.text.encoded_gold import EncodedGold, encode_gold
from ..errors import M2Error, error_prefix, warn
from ..inputs.corpus_files import M2File, ParallelText
from ..inputs.files import with_line_feeds
from ..inputs.m2_format import only_annotators
from ..inputs.m2_text import M2Text
from ..inputs.references import Corrections, ReferenceRows, as_pairs, as_references
from ..inputs.rows import Sentences, as_list
from ..options import Matching, Tokenize
from .from_parallel.pairs import SPLIT_AT_MARKS, Pairs
from .input_warnings.gold_checks import fault_in_gold
from .tokenizing.like_source import SourceTokenizer

_CACHED_GOLDS = 8
_CACHED_CHARACTERS = 20_000_000  # in one gold


class Gold(M2Text):
    """Prepared references, from `from_file`, `from_blocks` or `from_parallel`.

    It is also the sequence of its M2 blocks.
    """

    _pairs: Pairs | None = None  # what it was derived from, if anything

    def __init__(
        self, blocks: Sequence[str], file_name: str | None = None, first_line: int = 1
    ) -> None:
        super().__init__(blocks, file_name, first_line)
        if not self._blocks:
            raise M2Error("references: empty, there are no sentences")
        self._tidy = encode_gold(self, tidy=True)

    @classmethod
    def from_parallel(cls, sources: Sentences, corrections: Corrections) -> "Gold":
        """Derive the edits from text, raw or tokenized: for each source a correction, or a list."""
        gold = _as_given(Pairs(*as_pairs(sources, corrections, "corrections")))
        if gold._fault:
            warn(gold._fault, about_gold=True)
        return gold

    def __repr__(self) -> str:
        return f"<Gold of {len(self):,} sentences>"

    @property
    def sources(self) -> list[str]:
        """The tokenized source sentences."""
        return list(self._sources)

    @property
    def annotators(self) -> list[int]:
        """The ids of all who take part in some sentence."""
        return sorted(set(self._tidy.annotators.tolist()))

    def with_annotators(self, annotators: Iterable[int]) -> "Gold":
        """The gold of these annotators alone. A sentence that has none of them needs no edit."""
        kept = self._known(annotators)
        if not kept:
            raise M2Error("no annotator would be left")
        gold = Gold([only_annotators(block, kept) for block in self])
        gold._pairs = self._pairs and self._pairs.only(kept)
        return gold

    def without_annotators(self, annotators: Iterable[int]) -> "Gold":
        """The gold of all other annotators."""
        return self.with_annotators(sorted(set(self.annotators) - self._known(annotators)))

    @functools.cached_property
    def digest(self) -> str:
        """A hash of the S and A lines that ignores how the file was saved."""
        digest = hashlib.sha256()
        for source, block in zip(self._sources, self._blocks, strict=True):
            lines = [line.strip() for line in with_line_feeds(block).split("\n")]
            text = "\n".join([f"S {source}", *[line for line in lines if line.startswith("A")], ""])
            digest.update(text.encode("utf-8", "surrogatepass"))
        return digest.hexdigest()[:12]

    def __reduce__(self) -> tuple[Any, ...]:
        # Only text is stored, so that any later version can load it.
        pairs = self._pairs and (self._pairs.sources, self._pairs.rows)
        return Gold, (self._blocks, self._file_name, self._first_line), pairs

    def __setstate__(self, pairs: ReferenceRows) -> None:
        self._pairs = Pairs(*pairs)

    def _known(self, annotators: Iterable[int]) -> set[int]:
        given, known = as_list(annotators, "annotators"), self.annotators
        for annotator in given:
            if annotator not in known:
                raise M2Error(f"no annotator {annotator!r}; there are {known}")
        return set(map(int, given))

    def _encoded(self, *, tidy: bool = True) -> EncodedGold:
        return self._tidy if tidy or not len(self._tidy.untidy) else self._as_written

    @functools.cached_property
    def _as_written(self) -> EncodedGold:
        return encode_gold(self, tidy=False)

    @functools.cached_property
    def _sources(self) -> tuple[str, ...]:
        return tuple(map(self._tidy.source_text, range(len(self))))

    @functools.cached_property
    def _fault(self) -> str | None:
        return fault_in_gold(self._tidy, self._pairs)

    @functools.cached_property
    def _tokenizer(self) -> SourceTokenizer:
        return SourceTokenizer(self._tidy)

    @functools.cached_property
    def _is_split_at_marks(self) -> bool:
        return all(SPLIT_AT_MARKS in block for block in self._blocks)


References = Gold | Corrections


def gold_from(references: M2File | ParallelText) -> Gold:
    """A Gold for what the file readers found."""
    if isinstance(references, M2File):
        return Gold.from_text(references.text, references.name)
    with error_prefix(references.name):
        return Gold.from_parallel(references.sources, references.corrections)


def as_gold(references: References, sources: Sentences | None = None) -> Gold:
    """A Gold for references of any kind."""
    prepared = references if isinstance(references, Gold) else prepare(references, sources)
    return prepared if isinstance(prepared, Gold) else _as_given(prepared)


def prepare(references: References, sources: Sentences | None) -> Gold | Pairs:
    """M2, or pairs that still wait to be tokenized with the predictions.

    The last few are remembered, as each validation repeats them.
    """
    if isinstance(references, Gold):
        return references._pairs or references
    checked = as_references(references, sources)
    size = sum(map(len, checked.sources or checked.rows))
    return _remembered(checked) if size <= _CACHED_CHARACTERS else _prepare(checked)


def derived(pairs: Pairs, tokenize: Tokenize | None, matching: Matching) -> Gold:
    """The gold that the pairs give when all their text is tokenized in this way."""
    if (tokenize, matching) not in pairs.golds:
        gold = Gold(pairs.blocks(tokenize, matching))
        gold._pairs = pairs
        pairs.golds[tokenize, matching] = gold
    return pairs.golds[tokenize, matching]


def _as_given(pairs: Pairs) -> Gold:
    return derived(pairs, "source" if pairs.look_raw else None, "maxmatch")


def _prepare(references: ReferenceRows) -> Gold | Pairs:
    return Gold(references.rows) if references.sources is None else Pairs(*references)


_remembered = functools.lru_cache(_CACHED_GOLDS)(_prepare)
