"""Tell M2 blocks from plain corrections, and bring either to one form."""

import re
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from ..errors import M2Error, excerpt
from .rows import Sentences, as_list, as_text, as_texts, check_counts

Corrections = Iterable[str | Sequence[str | None]]

_S_LINE = re.compile(r"[\s\ufeff]*S(?:\s|$)")
_PYTHON_LIST = re.compile(r"""\s*\[\s*(['"]).*['"]\s*\]\s*""", re.DOTALL)
_ROWS_EXAMINED = 50


class ReferenceRows(NamedTuple):
    """Without sources, each row is an M2 block. With them, it is a tuple of corrections."""

    sources: tuple[str, ...] | None
    rows: tuple[Any, ...]


def as_references(references: Corrections, sources: Sentences | None) -> ReferenceRows:
    rows = as_list(references, "references")
    if sources is not None:
        texts = as_texts(sources, "sources")
        if not (rows and texts and _is_m2(rows[0], texts[0])):
            return as_pairs(texts, rows, "references")
        # A text metric beside this one needs the sources. M2 has its own.
        check_counts(len(texts), len(rows), ("sources", "references"))
    blocks = as_blocks(rows)
    if blocks and not _S_LINE.match(blocks[0]):
        raise M2Error(
            f"references, row 0: expected an M2 block, but found {excerpt(blocks[0])}. Plain "
            "corrections need their sources: pass sources=. Or are the arguments swapped?"
        )
    return ReferenceRows(None, blocks)


def as_blocks(references: Corrections) -> tuple[str, ...]:
    rows = as_list(references, "references")
    if set(map(type, rows)) <= {str}:
        return tuple(rows)
    return tuple(_only_block(row, f"references, row {index}") for index, row in enumerate(rows))


def as_pairs(sources: Sentences, corrections: Corrections, name: str) -> ReferenceRows:
    """Sources, each with a correction for every annotator. A missing one becomes blank."""
    texts, rows = as_texts(sources, "sources"), as_list(corrections, name)
    if 0 < len(rows) < len(texts) and all(
        isinstance(row, list | tuple) and len(row) == len(texts) for row in rows
    ):
        raise M2Error(
            f"{name}: give a list for each sentence, not for each annotator: zip(*{name})"
        )
    check_counts(len(texts), len(rows), ("sources", name))
    groups = [
        (row,) if type(row) is str else _corrections_in(row, name, index)
        for index, row in enumerate(rows)
    ]
    if groups:
        groups[0] = tuple(text.removeprefix("\ufeff") for text in groups[0])
    for index, group in enumerate(groups):
        if "[" in group[0] and _PYTHON_LIST.fullmatch(group[0]) and "[" not in texts[index]:
            raise M2Error(
                f"{name}, row {index}: {excerpt(group[0])} is a list written as a string, as in a "
                "CSV cell. Give each correction a column, use JSON, or apply ast.literal_eval"
            )
    examined = list(map(_is_token_list, groups[:_ROWS_EXAMINED], texts))
    if 2 * sum(examined) > len(examined):
        row = examined.index(True)
        raise M2Error(
            f"{name}, row {row}: {excerpt(list(groups[row]))} is a list of tokens, but a list here "
            'holds one correction for each annotator. Pass " ".join(tokens)'
        )
    return ReferenceRows(tuple(texts), tuple(groups))


def _is_m2(row: Any, source: str) -> bool:
    if not isinstance(row, str) and isinstance(row, Iterable):
        row = next(iter(row), None)
    if not isinstance(row, str) or not _S_LINE.match(row):
        return False
    return "|||" in row or "".join(row.split())[1:] == "".join(source.split())


def _only_block(row: Any, place: str) -> str:
    """A block, perhaps in a list of its own, which is how sacrebleu takes references."""
    texts = row.tolist() if hasattr(row, "tolist") else row
    block = texts[0] if isinstance(texts, list | tuple) and len(texts) == 1 else texts
    if not isinstance(block, str):
        raise M2Error(
            f"{place}: expected one M2 block as a string, not {excerpt(row)}. "
            "Plain corrections need their sources: pass sources="
        )
    return str(block)


def _corrections_in(row: Any, name: str, index: int) -> tuple[str, ...]:
    if type(row) is list and set(map(type, row)) == {str}:
        return tuple(row)
    place = f"{name}, row {index}"
    texts = [row] if isinstance(row, str) or _is_missing(row) else as_list(row, place)
    if all(map(_is_missing, texts)):
        raise M2Error(f"{place}: each source needs at least one correction, not {excerpt(row)}")
    return tuple("" if _is_missing(text) else as_text(text, place) for text in texts)


def _is_missing(value: object) -> bool:
    """pandas has two more ways to say None."""
    return value is None or (not isinstance(value, str) and str(value) in ("nan", "<NA>"))


def _is_token_list(group: tuple[str, ...], source: str) -> bool:
    if len(group) < 2 or any(len(text.split()) != 1 for text in group):
        return False
    return 2 * sum(text in source and 2 * len(text) <= len(source) for text in group) >= len(group)
