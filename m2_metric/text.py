"""Plain text that is safe to print, and tables that line up in any script."""

import re
import unicodedata
from collections.abc import Sequence

# Control characters, and the ones that override the direction of writing.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(text: str) -> str:
    """The text with anything that a terminal would act on written as an escape."""
    return (
        text if text.isprintable() else _UNPRINTABLE.sub(lambda match: ascii(match[0])[1:-1], text)
    )


def cell_text(value: object) -> str:
    return f"{value:.4f}" if isinstance(value, float) else printable(str(value))


def table(rows: Sequence[Sequence[object]]) -> str:
    """Columns of which the first is set to the left and the others to the right."""
    cells = [list(map(cell_text, row)) for row in rows]
    widths = [max(map(_width, column)) for column in zip(*cells, strict=True)]
    lines = []
    for first, *others in cells:
        padded = [
            " " * (width - _width(cell)) + cell
            for cell, width in zip(others, widths[1:], strict=True)
        ]
        lines.append("  ".join([first + " " * (widths[0] - _width(first)), *padded]).rstrip())
    return "\n".join(lines)


def _width(text: str) -> int:
    visible = (c for c in text if not unicodedata.combining(c))
    return sum(2 if unicodedata.east_asian_width(c) in "WF" else 1 for c in visible)
