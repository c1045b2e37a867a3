"""The gold in flat arrays of token ids, for the kernels."""

import functools
import itertools
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from ...inputs.files import with_line_feeds
from ...inputs.m2_format import tidied, usual_form
from ...inputs.m2_text import M2Text
from ..base.jit import Array
from ..base.ragged import Ragged, lengths_of, ranges, starts_of
from .scanner import GoldArrays, scan
from .vocabulary import Vocabulary, index_words, lowered_letters

_LETTERS_PER_SCAN = 1 << 18


@dataclass
class EncodedGold:
    arrays: GoldArrays
    vocabulary: Vocabulary
    annotators: Array  # per annotation
    untidy: list[int]  # the annotations that tidying changes

    @functools.cached_property
    def words(self) -> list[str]:
        return self.vocabulary.words()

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


def encode_gold(text: M2Text, *, tidy: bool) -> EncodedGold:
    bounds = _portions(text._blocks)
    if bounds == [(0, 1)]:
        return _encode(text, 0, 1, tidy)
    # Copying also gives back the memory that the scanner reserved in vain.
    return _concatenated(_encode(text, first, end, tidy) for first, end in bounds)


def _portions(blocks: Sequence[str]) -> list[tuple[int, int]]:
    """The scanner reserves memory for the worst case, so it is not given much at a time."""
    if sum(map(len, blocks)) <= _LETTERS_PER_SCAN:
        return [(0, len(blocks))]
    portion = np.cumsum(list(map(len, blocks))) // _LETTERS_PER_SCAN
    cuts = [0, *(np.flatnonzero(np.diff(portion)) + 1).tolist(), len(blocks)]
    return list(itertools.pairwise(cuts))


def _encode(text: M2Text, first: int, end: int, tidy: bool) -> EncodedGold:
    blocks = list(map(with_line_feeds, text._blocks[first:end]))
    found, untidy = scan(blocks), []
    unusual = found.is_unusual.nonzero()[0].tolist()
    for row in unusual:
        tokens, by_annotator = text._parse(first + row)
        for place, (annotator, edits) in enumerate(by_annotator.items()):
            if (tidy_edits := tidied(edits)) != edits:
                untidy.append((row, place))
                by_annotator[annotator] = tidy_edits if tidy else edits
        blocks[row] = usual_form(tokens, by_annotator)
    gold, vocabulary, annotators, _ = scan(blocks) if unusual else found
    annotations = [int(gold.annotation_starts[row]) + place for row, place in untidy]
    return EncodedGold(gold, vocabulary, annotators, annotations)


def _concatenated(parts: Iterable[EncodedGold]) -> EncodedGold:
    words: defaultdict[str, int] = defaultdict(itertools.count().__next__)
    pieces, untidy = [], []
    earlier_corrections = earlier_annotations = 0
    for part in parts:
        sources, annotation_starts, edit_starts, edits, corrections = part.arrays
        # The last two serve the negative ids, which stay as they are.
        new_ids = np.array([*map(words.__getitem__, part.words), -2, -1], np.int32)
        edits["first_correction"] += earlier_corrections
        edits["end_correction"] += earlier_corrections
        values = (
            new_ids[sources.values],
            new_ids[corrections.values],
            edits.copy(),
            part.annotators.copy(),
        )
        all_starts = sources.starts, corrections.starts, annotation_starts, edit_starts
        pieces.append((*values, *map(lengths_of, all_starts)))
        untidy += [earlier_annotations + annotation for annotation in part.untidy]
        earlier_corrections += len(corrections.starts) - 1
        earlier_annotations += len(part.annotators)

    source_ids, correction_ids, edits, annotators, *lengths = map(
        np.concatenate, zip(*pieces, strict=True)
    )
    source_starts, correction_starts, annotation_starts, edit_starts = map(starts_of, lengths)
    sources, corrections = (
        Ragged(source_ids, source_starts),
        Ragged(correction_ids, correction_starts),
    )
    arrays = GoldArrays(sources, annotation_starts, edit_starts, edits, corrections)
    return EncodedGold(arrays, index_words(list(words)), annotators, untidy)
