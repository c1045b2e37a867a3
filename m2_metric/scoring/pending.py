"""Rows that are collected a few at a time, perhaps out of order, to be scored together."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from ..engine.batches import check_size
from ..errors import M2Error
from ..inputs.m2_text import M2Text
from ..inputs.references import as_blocks
from ..inputs.rows import Sentences, as_indices, as_texts, check_counts


class Row(NamedTuple):
    place: int | None  # in the corpus
    prediction: str
    reference: str


def checked_rows(
    predictions: Sentences,
    references: Iterable[str],
    indices: Iterable[int] | None,
    earlier: Sequence[Row],
) -> list[Row]:
    """Refuse now whatever would be refused later, when it could no longer be taken back."""
    texts, blocks = as_texts(predictions, "predictions"), as_blocks(references)
    check_counts(len(texts), len(blocks))
    places = [None] * len(texts) if indices is None else as_indices(indices)
    check_counts(len(texts), len(places), ("predictions", "indices"))
    for row, (text, block) in enumerate(zip(texts, M2Text(blocks).parsed(), strict=True)):
        check_size(len(block.tokens), text, row)
    rows = list(map(Row, places, texts, blocks))
    _check_places([*earlier[:1], *rows[:1]])
    return rows


def in_corpus_order(rows: list[Row]) -> tuple[list[str], list[str]]:
    """The predictions and references, sorted by place, without the repeats that pad shards."""
    _check_places(rows)
    if rows[0].place is not None:
        by_place: dict[int, Row] = {}
        for row in rows:
            if by_place.setdefault(row.place or 0, row).reference != row.reference:
                raise M2Error(
                    f"index {row.place} came with two different references; "
                    "indices must number the whole corpus, not each batch or process"
                )
        rows = [by_place[place] for place in sorted(by_place)]
    return [row.prediction for row in rows], [row.reference for row in rows]


def _check_places(rows: list[Row]) -> None:
    if len({row.place is None for row in rows}) > 1:
        raise M2Error("pass indices with every row or with none")
