"""Lay the gold out in flat arrays of token ids, for the kernel."""

import functools
import itertools
from array import array
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from .jit import Array
from .m2_format import Block, RawEdit, tidied
from .ragged import Ragged
from .vocabulary import Vocabulary, index_words, lowered_letters

GOLD_EDIT = np.dtype(
    [(name, "i4") for name in ("start", "end", "first_correction", "end_correction")]
)

_NEVER_MATCHES = (-2,)


class PackedGold(NamedTuple):
    """An *annotation* is one annotator's part in one sentence."""

    sources: Ragged
    annotation_starts: Array  # per sentence
    edit_starts: Array  # per annotation
    edits: Array
    corrections: Ragged


@dataclass
class Packed:
    arrays: PackedGold
    words: list[str]
    vocabulary: Vocabulary
    annotators: Array  # per annotation
    first_untidy: tuple[int, int] | None  # the sentence and annotator that tidying first changes

    @functools.cached_property
    def word_letters(self) -> Ragged:
        return lowered_letters(self.words)

    def source(self, sentence: int) -> list[str]:
        ids, starts = self.arrays.sources
        return list(
            map(self.words.__getitem__, ids[starts[sentence] : starts[sentence + 1]].tolist())
        )


def pack(blocks: Iterable[Block], *, tidy: bool) -> Packed:
    words: defaultdict[str, int] = defaultdict(itertools.count().__next__)
    word_id = words.__getitem__
    sources, edits, corrections = array("i"), array("i"), array("i")
    source_starts, annotation_starts, edit_starts, correction_starts = (
        array("q", [0]) for _ in range(4)
    )
    annotators = array("q")
    known: dict[tuple[str, ...], tuple[int, int]] = {}
    first_untidy = None

    def add_corrections(texts: tuple[str, ...]) -> tuple[int, int]:
        first = len(correction_starts) - 1
        for text in texts:
            # The NUS scorer compares with tokens joined by single spaces.
            corrections.extend(
                map(word_id, text.split()) if _is_tokenized(text) else _NEVER_MATCHES
            )
            correction_starts.append(len(corrections))
        known[texts] = first, first + len(texts)
        return known[texts]

    for sentence, (tokens, edits_by_annotator) in enumerate(blocks):
        sources.fromlist(list(map(word_id, tokens)))
        source_starts.append(len(sources))
        for annotator, own_edits in edits_by_annotator.items():
            if _may_be_untidy(own_edits) and (tidy_edits := tidied(own_edits)) != own_edits:
                first_untidy = first_untidy or (sentence, annotator)
                own_edits = tidy_edits if tidy else own_edits
            for start, end, texts, _ in own_edits:
                edits.fromlist([start, end, *(known.get(texts) or add_corrections(texts))])
            annotators.append(annotator)
            edit_starts.append(len(edits) // 4)
        annotation_starts.append(len(annotators))

    arrays = PackedGold(
        Ragged(np.asarray(sources), np.asarray(source_starts)),
        np.asarray(annotation_starts),
        np.asarray(edit_starts),
        np.frombuffer(edits, GOLD_EDIT),
        Ragged(np.asarray(corrections), np.asarray(correction_starts)),
    )
    spellings = list(words)
    return Packed(arrays, spellings, index_words(spellings), np.asarray(annotators), first_untidy)


def _is_tokenized(text: str) -> bool:
    return text == " ".join(text.split())


def _may_be_untidy(edits: list[RawEdit]) -> bool:
    """A quick look that clears nearly all real annotations."""
    previous = (-1, -1)
    for start, end, texts, _ in edits:
        if (start, end) <= previous:
            return True
        previous = start, end
        for text in texts:
            if not text.isalpha() and not _is_tokenized(text):
                return True
    return False
