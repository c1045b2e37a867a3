"""Check the sequences that callers pass, and bring their rows to one form."""

import contextlib
from collections.abc import Iterable, Mapping, Sequence
from collections.abc import Set as AbstractSet
from typing import Any

from ..errors import M2Error, excerpt

Sentences = Iterable[str | Sequence[str]]


def as_list(rows: Any, name: str) -> list[Any]:
    if isinstance(rows, list | tuple):
        return list(rows)
    if hasattr(rows, "columns"):  # Iterating would give their names.
        raise M2Error(f"{name} must be a list or one column, not a whole table")
    if hasattr(rows, "tolist"):  # NumPy, torch, pandas and Arrow
        rows = rows.tolist()
    if isinstance(rows, str | bytes):
        raise M2Error(
            f"{name} must be a list with one row per sentence, not the bare string {excerpt(rows)}"
        )
    if isinstance(rows, Mapping | AbstractSet) or not isinstance(rows, Iterable):
        raise M2Error(f"{name} must be a list with one row per sentence, not {excerpt(rows)}")
    if isinstance(rows, Sequence):
        with contextlib.suppress(TypeError):
            rows = rows[:]  # A datasets column slices far faster than it iterates.
    return list(rows)


def as_texts(rows: Sentences, name: str) -> list[str]:
    """Sentences given as strings or as lists of tokens, all as strings."""
    texts = as_list(rows, name)
    if not set(map(type, texts)) <= {str}:
        texts = [as_text(text, f"{name}, row {row}") for row, text in enumerate(texts)]
    if texts:
        texts[0] = texts[0].removeprefix("\ufeff")
    return texts


def as_text(sentence: Any, place: str) -> str:
    if hasattr(sentence, "tolist"):
        sentence = sentence.tolist()
    if isinstance(sentence, str):
        return str(sentence)
    if not isinstance(sentence, list | tuple):
        raise M2Error(f"{place}: expected a string or a list of tokens, not {excerpt(sentence)}")
    try:
        text = " ".join(sentence)
    except TypeError:
        raise M2Error(
            f"{place}: tokens must be strings, not {excerpt(sentence)}; decode token ids first"
        ) from None
    if text.count(" ") >= len(sentence) and any(" " in token.strip() for token in sentence):
        raise M2Error(f"{place}: {excerpt(sentence)} is a list of sentences, not of tokens")
    return text


def check_counts(
    predictions: int, references: int, names: tuple[str, str] = ("predictions", "references")
) -> None:
    if predictions != references:
        raise M2Error(
            f"unequal numbers of sentences: {predictions} in {names[0]}, {references} in {names[1]}"
        )


def as_indices(indices: Iterable[int]) -> list[int]:
    rows = as_list(indices, "indices")
    if not set(map(type, rows)) <= {int}:
        rows = [index.tolist() if hasattr(index, "tolist") else index for index in rows]
    for row, index in enumerate(rows):
        if type(index) is not int or not 0 <= index < 1 << 63:
            raise M2Error(
                f"indices, row {row}: expected a whole number, 0 or more, not {excerpt(index)}"
            )
    return rows
