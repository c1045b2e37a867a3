"""Edits as users see them. Offsets count source tokens."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from ..engine.base.jit import NONE


class GoldEdit(NamedTuple):
    start: int
    end: int
    source: str
    corrections: tuple[str, ...]  # the alternatives; "" is a deletion
    error_type: str


class Edit(NamedTuple):
    """An edit that the system is taken to have made. It may include unchanged words."""

    start: int
    end: int
    source: str
    correction: str
    matches: tuple[int, ...]  # the places, among the gold edits, of those that it is credited with

    def trimmed(self) -> "Edit":
        """The edit without the tokens that its two texts share at the left, then at the right."""
        source, correction = self.source.split(), self.correction.split()
        left = _common_prefix(source, correction)
        source, correction = source[left:], correction[left:]
        right = _common_prefix(source[::-1], correction[::-1])
        texts = (" ".join(tokens[: len(tokens) - right]) for tokens in (source, correction))
        return Edit(self.start + left, self.end - right, next(texts), next(texts), self.matches)


def _common_prefix(left: list[str], right: list[str]) -> int:
    length = 0
    for one, other in zip(left, right, strict=False):
        if one != other:
            break
        length += 1
    return length


def edits_from(
    records: Iterable[Sequence[int]], source: list[str], hypothesis: list[str], *, merge: bool
) -> list[Edit]:
    """Spell out the kernel's records for one path. With `merge`, an edit gathers its credits."""
    edits: dict[tuple[int, ...], Edit] = {}
    for start, end, row, last_row, column, last_column, gold_edit in records:
        key = (row, column) if merge else (row, column, gold_edit)
        matches = edits[key].matches if key in edits else ()
        edits[key] = Edit(
            start,
            end,
            " ".join(source[row:last_row]),
            " ".join(hypothesis[column:last_column]),
            matches if gold_edit == NONE else (*matches, gold_edit),
        )
    return list(edits.values())
