"""Write M2 blocks from source sentences and their corrections."""

import functools
import itertools
from collections.abc import Iterable, Sequence
from typing import Any

from ...errors import M2Error, excerpt
from ...inputs.m2_format import DELETION, NO_EDIT, a_line
from ...options import Matching, Tokenize
from ..tokenizing.at_marks import split_at_marks
from ..tokenizing.detection import differ_on_compounds, is_raw, sample
from ..tokenizing.scripts import has_unspaced, split_characters
from .changes import Pair, extract, make_creditable

# The comment on A lines by which a reader knows to tokenize predictions in the same way.
SPLIT_AT_MARKS = "split-at-marks"


class Pairs:
    """Sources, each with a correction for every annotator."""

    def __init__(self, sources: Any, rows: Sequence[tuple[str, ...]]) -> None:
        if not sources:
            raise M2Error("sources: empty, there are no sentences")
        self.sources: Sequence[str] = sources
        self.rows = rows
        self.golds: dict[tuple[Tokenize | None, Matching], Any] = {}

    def __len__(self) -> int:
        return len(self.sources)

    def only(self, annotators: set[int]) -> "Pairs":
        def kept(source: str, row: tuple[str, ...]) -> tuple[str, ...]:
            own = {n: text for n, text in _taking_part(row) if n in annotators}
            own = own or {min(annotators): source}
            return tuple(own.get(annotator, "") for annotator in range(max(own) + 1))

        return Pairs(self.sources, tuple(map(kept, self.sources, self.rows)))

    @functools.cached_property
    def look_raw(self) -> bool:
        by_annotator = itertools.zip_longest(*self.rows, fillvalue="")
        return is_raw(self.sources) or any(is_raw(texts, self.sources) for texts in by_annotator)

    def need_splitting_for(self, predictions: Sequence[str]) -> bool:
        # Words and characters score too far apart for the choice to hang on the user's segmenter.
        unspaced = [has_unspaced(self.sources[row]) for row in sample(len(self))]
        if 2 * sum(unspaced) > len(unspaced) or self.look_raw:
            return True
        return is_raw(predictions, self.sources) or differ_on_compounds(predictions, self.sources)

    def blocks(self, tokenize: Tokenize | None, matching: Matching) -> list[str]:
        entries = [(n, *own) for n, row in enumerate(self.rows) for own in _taking_part(row)]
        sentences, annotators, targets = map(list, zip(*entries, strict=True))
        texts = tokenized(self.sources, self.sources, tokenize)
        targets = tokenized(targets, map(texts.__getitem__, sentences), tokenize)
        pairs = extract(texts, sentences, targets)
        for sentence, pair in zip(sentences, pairs, strict=True):
            if "||" in pair.correction or DELETION in pair.correction:
                _check_writable(pair, sentence)
        if matching == "maxmatch":
            make_creditable(pairs)

        comment = SPLIT_AT_MARKS if tokenize == "source" else DELETION
        blocks = [[" ".join(["S", *text.split()]).ljust(2)] for text in texts]
        for sentence, annotator, pair in zip(sentences, annotators, pairs, strict=True):
            edits = pair.edits() or [NO_EDIT]
            blocks[sentence] += [a_line(edit, annotator, comment) for edit in edits]
        return ["\n".join(lines) for lines in blocks]


def _taking_part(row: tuple[str, ...]) -> list[tuple[int, str]]:
    """A blank correction deletes the sentence only if nobody wrote another."""
    return [(n, text) for n, text in enumerate(row) if text.strip()] or list(enumerate(row))


def tokenized(texts: Sequence[str], sources: Iterable[str], tokenize: Tokenize | None) -> list[str]:
    if tokenize == "char":
        return list(map(split_characters, texts))
    return split_at_marks(texts, sources) if tokenize else list(texts)


def _check_writable(pair: Pair, sentence: int) -> None:
    for _, _, (text,), _ in pair.edits():
        if text == DELETION or "||" in text:
            token = next(token for token in text.split() if token == text or "||" in token)
            raise M2Error(
                f"corrections, row {sentence} (line {sentence + 1}): M2 cannot hold the token "
                f"{excerpt(token)} in a correction, since it is part of the format's own notation"
            )
