"""The M2 format: cutting a file into blocks, and reading one block."""

import functools
import re
from typing import NamedTuple

from ..errors import excerpt
from .files import with_line_feeds

DELETION = "-NONE-"
UNCORRECTED = "UNK"  # the type of an error that was only marked
FIELDS = "A start end|||type|||corrections|||required|||comment|||annotator"

_BLOCK_START = re.compile(r"\n(?=[^\S\n]*S(?:\s|$))")
_SPAN = re.compile(r"\s*A\s+(-?\d{1,18})\s+(-?\d{1,18})\s*")
_ANNOTATOR = re.compile(r"\s*-?\d{1,18}\s*")
_IGNORED_LINE = re.compile(r"\s*(I(\s|$)|T\d)")
_CHERRANT_CUT = re.compile(r"\s*T\d+(?:-A(\d+))?")

# start, end, corrections, type: a plain tuple, since a corpus has millions.
RawEdit = tuple[int, int, tuple[str, ...], str]
NO_EDIT: RawEdit = (-1, -1, ("",), "noop")


class Block(NamedTuple):
    tokens: list[str]
    edits: dict[int, list[RawEdit]]  # by annotator, lowest id first


class BlockError(Exception):
    """A fault in a block, which whoever knows the block's place turns into an M2Error."""

    def __init__(self, line_offset: int, cause: str) -> None:
        super().__init__(cause)
        self.line_offset = line_offset


def split_blocks(text: str) -> list[str]:
    """Cut before every S line. Joined by line feeds, the pieces are the text again."""
    return _BLOCK_START.split(text)


def parse_block(block: str) -> Block:
    lines = with_line_feeds(block).removeprefix("\ufeff").rstrip().split("\n")
    offset = 0
    while offset < len(lines) - 1 and not lines[offset].strip():
        offset += 1
    tokens = lines[offset].split()
    if not tokens or tokens.pop(0) != "S":
        cause = f"expected an M2 block, which starts with 'S ', but found {excerpt(lines[offset])}"
        raise BlockError(offset, f"{cause}. Is this plain text, or are the arguments swapped?")

    edits: dict[int, list[RawEdit]] = {}
    length = len(tokens)
    detached = is_alternative = False
    for offset, line in enumerate(lines[offset + 1 :], offset + 1):  # noqa: B020
        try:
            span, error_type, corrections, _, _, annotator = line.split("|||")
            start, end = _parse_span(span)
            own_edits = edits.setdefault(_parse_annotator(annotator), [])
        except ValueError as error:
            if line.strip() and not _IGNORED_LINE.match(line):
                raise BlockError(offset, _explain(line, error)) from None
            detached = detached or not line.strip()
            if cut := _CHERRANT_CUT.match(line):  # T0-A1 cuts the correction of T0-A0 another way.
                is_alternative = cut[1] not in (None, "0")
            continue
        if detached:
            raise BlockError(offset, "this A line follows a blank line, so it has no S line")
        if 0 <= start <= end <= length and error_type != "noop" and not is_alternative:
            own_edits.append((start, end, _parse_corrections(corrections), error_type))
    return Block(tokens, dict(sorted(edits.items())) if len(edits) > 1 else edits or {0: []})


# The same few spans, annotators and corrections make up most of a corpus.
@functools.lru_cache(maxsize=4096)
def _parse_span(field: str) -> tuple[int, int]:
    match = _SPAN.fullmatch(field)
    if not match:
        raise ValueError("its offsets are not two whole numbers")
    start, end = int(match[1]), int(match[2])
    if 0 <= end < start:
        raise ValueError("its span ends before it starts")
    return start, end


@functools.lru_cache(maxsize=256)
def _parse_annotator(field: str) -> int:
    if not _ANNOTATOR.fullmatch(field):
        raise ValueError(f"its annotator {excerpt(field)} is not a whole number")
    return int(field)


@functools.lru_cache(maxsize=4096)
def _parse_corrections(field: str) -> tuple[str, ...]:
    return tuple(["" if text == DELETION else text.strip() for text in field.split("||")])


def _explain(line: str, error: ValueError) -> str:
    if line.split()[0] == "S":
        return "a second S line; give one M2 block per prediction"
    if not _is_a_line(line):
        return f"expected an S line, an A line or a blank line, but found {excerpt(line)}"
    fields = line.count("|||") + 1
    cause = error if fields == 6 else f"it has {fields} fields instead of 6"
    return f"malformed A line {excerpt(line)}: {cause}. The form is '{FIELDS}'"


def only_annotators(block: str, kept: set[int]) -> str:
    """The block without the other annotators' lines."""
    lines = with_line_feeds(block).split("\n")
    annotators = [int(line.rpartition("|||")[2]) if _is_a_line(line) else None for line in lines]
    lines = [
        line for line, own in zip(lines, annotators, strict=True) if own is None or own in kept
    ]
    if kept.isdisjoint(annotators):
        lines.append(a_line(NO_EDIT, min(kept)))
    return "\n".join(lines)


def _is_a_line(line: str) -> bool:
    return line.lstrip().startswith("A")


def a_line(edit: RawEdit, annotator: int, comment: str = DELETION) -> str:
    start, end, texts, error_type = edit
    # Readers trim these spaces, which keep a text apart from the format's own notation.
    field = "||".join(
        [
            f" {text} " if text == DELETION or "|" in (text[:1], text[-1:]) else text or DELETION
            for text in texts
        ]
    )
    return f"A {start} {end}|||{error_type}|||{field}|||REQUIRED|||{comment}|||{annotator}"


def usual_form(tokens: list[str], edits: dict[int, list[RawEdit]]) -> str:
    """A block that reads back as these tokens and edits."""
    lines = [
        a_line(edit, annotator) for annotator, own in edits.items() for edit in own or [NO_EDIT]
    ]
    return "\n".join([" ".join(["S", *tokens]), *lines])


def tidied(edits: list[RawEdit]) -> list[RawEdit]:
    """One annotator's edits as the `standard` variant takes them: sorted, distinct, tokenized."""
    distinct: dict[object, RawEdit] = {}
    for index, (start, end, texts, error_type) in enumerate(sorted(edits, key=lambda e: e[:2])):
        corrections = tuple([" ".join(text.split()) for text in texts])
        identity = (start, end, corrections) if start < end else index  # Insertions may repeat.
        distinct.setdefault(identity, (start, end, corrections, error_type))
    return list(distinct.values())
