"""Lay the gold out in flat arrays of token ids, for the kernel."""

import functools
import itertools
from array import array
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ..inputs.m2_format import UNCORRECTED, Block, RawEdit, tidied
from .base.jit import Array
from .base.ragged import Ragged, lengths_of, ranges, starts_of
from .vocabulary import Vocabulary, index_words, lowered_letters

GOLD_EDIT = np.dtype(
    [(name, "i4") for name in ("start", "end", "first_correction", "end_correction", "uncorrected")]
)

_NEVER_MATCHES = (-2,)


class GoldArrays(NamedTuple):
    """An *annotation* is one annotator's part in one sentence."""

    sources: Ragged
    annotation_starts: Array  # per sentence
    edit_starts: Array  # per annotation
    edits: Array
    corrections: Ragged


@dataclass
class EncodedGold:
    arrays: GoldArrays
    words: list[str]
    vocabulary: Vocabulary
    annotators: Array  # per annotation
    untidy: list[int]  # the annotations that tidying changes

    @functools.cached_property
    def word_letters(self) -> Ragged:
        return lowered_letters(self.words)

    @functools.cached_property
    def idle_edits(self) -> Array:
        """For each annotation, how many edits have their source text for a correction."""
        sources, annotation_starts, edit_starts, edits, corrections = self.arrays
        edits_by_sentence = lengths_of(edit_starts[annotation_starts])
        firsts = sources.starts[:-1].repeat(edits_by_sentence) + edits["start"]
        lengths = lengths_of(corrections.starts, edits["first_correction"])
        is_idle = lengths == edits["end"] - edits["start"]
        lengths *= is_idle
        old = sources.values[ranges(firsts, lengths)]
        new = corrections.values[ranges(corrections.starts[edits["first_correction"]], lengths)]
        is_idle[np.arange(len(edits)).repeat(lengths)[old != new]] = False
        return lengths_of(starts_of(is_idle)[edit_starts])

    def source_counts(self) -> dict[str, int]:
        counts = np.bincount(self.arrays.sources.values).tolist()
        return {word: count for word, count in zip(self.words, counts, strict=False) if count}

    def source_text(self, sentence: int) -> str:
        return " ".join(self.source(sentence))

    def source(self, sentence: int) -> list[str]:
        ids, starts = self.arrays.sources
        return list(
            map(self.words.__getitem__, ids[starts[sentence] : starts[sentence + 1]].tolist())
        )


def encode_gold(blocks: Iterable[Block], *, tidy: bool) -> EncodedGold:
    words: defaultdict[str, int] = defaultdict(itertools.count().__next__)
    choices: defaultdict[tuple[str, ...], int] = defaultdict(itertools.count().__next__)
    sources: list[int] = []
    edits: list[int] = []  # four numbers for each, as they are unpacked below
    source_starts, annotation_starts, edit_starts = (array("q", [0]) for _ in range(3))
    annotators, untidy = array("q"), []

    for tokens, edits_by_annotator in blocks:
        sources += map(words.__getitem__, tokens)
        source_starts.append(len(sources))
        for annotator, own_edits in edits_by_annotator.items():
            if _may_be_untidy(own_edits) and (tidy_edits := tidied(own_edits)) != own_edits:
                untidy.append(len(annotators))
                own_edits = tidy_edits if tidy else own_edits
            for start, end, texts, error_type in own_edits:
                edits += start, end, choices[texts], error_type == UNCORRECTED
            annotators.append(annotator)
            edit_starts.append(len(edits) // 4)
        annotation_starts.append(len(annotators))

    starts, ends, choice, uncorrected = _as_ids(edits).reshape(-1, 4).T
    bounds = starts_of(_as_ids(list(map(len, choices))))
    records = np.empty(len(choice), GOLD_EDIT)
    records["start"], records["end"], records["uncorrected"] = starts, ends, uncorrected
    records["first_correction"], records["end_correction"] = bounds[choice], bounds[choice + 1]
    arrays = GoldArrays(
        Ragged(_as_ids(sources), np.asarray(source_starts)),
        np.asarray(annotation_starts),
        np.asarray(edit_starts),
        records,
        _pack_corrections(itertools.chain.from_iterable(choices), words),
    )
    spellings = list(words)
    return EncodedGold(arrays, spellings, index_words(spellings), np.asarray(annotators), untidy)


def _pack_corrections(texts: Iterable[str], words: Mapping[str, int]) -> Ragged:
    ids: list[int] = []
    starts = array("q", [0])
    for text in texts:
        tokens = text.split()
        # The NUS scorer compares with tokens joined by single spaces.
        ids += map(words.__getitem__, tokens) if " ".join(tokens) == text else _NEVER_MATCHES
        starts.append(len(ids))
    return Ragged(_as_ids(ids), np.asarray(starts))


def _as_ids(values: list[int]) -> Array:
    return np.fromiter(values, np.int32, len(values))


def _may_be_untidy(edits: list[RawEdit]) -> bool:
    """A quick look that clears nearly all real annotations."""
    last_start = last_end = -1
    for start, end, texts, _ in edits:
        if start < last_start or (start == last_start and end <= last_end):
            return True
        last_start, last_end = start, end
        for text in texts:
            if "  " in text or not text.isprintable():  # the only printable space is " "
                return True
    return False
