"""Rows that are collected a few at a time, perhaps out of order, to be scored together."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from ..engine.driver import MAX_CELLS, check_size
from ..errors import M2Error
from ..inputs.m2_format import DELETION
from ..inputs.m2_text import M2Text
from ..inputs.references import as_references
from ..inputs.rows import Sentences, as_indices, as_texts, check_counts
from .gold import as_gold


class Row(NamedTuple):
    place: int | None  # in the corpus
    prediction: str
    reference: str | Sequence[str]  # an M2 block, or the corrections of `source`
    source: str | None


def checked_rows(
    predictions: Sentences,
    references: Any,
    sources: Sentences | None,
    indices: Iterable[int] | None,
) -> list[Row]:
    """Refuse now whatever would be refused later, when it could no longer be taken back."""
    texts, given = as_texts(predictions, "predictions"), as_references(references, sources)
    check_counts(len(texts), len(given.rows))
    places = [None] * len(texts) if indices is None else as_indices(indices)
    check_counts(len(texts), len(places), ("predictions", "indices"))
    if given.sources is None:
        lengths = [len(block.tokens) for block in M2Text(given.rows)._parsed()]
    else:
        lengths = [len(source.split()) for source in given.sources]
        corrections = map(" ".join, given.rows)
        if any(map(_is_risky, corrections, lengths)):
            as_gold(given.rows, given.sources)  # for its errors
    for row, (length, text) in enumerate(zip(lengths, texts, strict=True)):
        check_size(length, text, row)
    return list(map(Row, places, texts, given.rows, given.sources or [None] * len(texts)))


def _is_risky(corrections: str, source_length: int) -> bool:
    """Whether they might be too long to align, or hold M2's own notation."""
    is_long = len(corrections) * source_length > MAX_CELLS
    return is_long or "|" in corrections or DELETION in corrections


class Pending:
    """One row for each place: the repeats that even out shards are dropped."""

    def __init__(self, rows: Iterable[Row] = ()) -> None:
        self._by_place: dict[int, Row] = {}
        self.rows: list[Row] = []  # as they came, repeats included
        self.add(list(rows))

    def add(self, rows: list[Row]) -> None:
        """Take all the rows or, if one does not fit in with the others, none."""
        together = self.rows[:1] + rows
        if len({row.place is None for row in together}) > 1:
            raise M2Error("pass indices with every row or with none")
        if len({row.source is None for row in together}) > 1:
            raise M2Error("pass M2 blocks for every row, or sources and plain references")
        new: dict[int, Row] = {}
        for row in rows:
            if row.place is not None:
                first = self._by_place.get(row.place) or new.setdefault(row.place, row)
                if (first.reference, first.source) != (row.reference, row.source):
                    raise M2Error(
                        f"index {row.place} came with two different references; "
                        "indices must number the whole corpus, not each batch or process"
                    )
        self._by_place |= new
        self.rows += rows

    def in_corpus_order(self) -> list[Row]:
        return [self._by_place[place] for place in sorted(self._by_place)] or self.rows

    def contested_place(self) -> int | None:
        """An index that came again with another prediction."""
        repeats = (row for row in self.rows if row.place is not None)
        return next((row.place for row in repeats if row != self._by_place[row.place or 0]), None)
