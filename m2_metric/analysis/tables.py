"""Tables that are described once, and written as text, Markdown, LaTeX or HTML."""

import re
import unicodedata
from collections.abc import Callable, Collection, Sequence
from html import escape
from typing import NamedTuple

from ..text import printable

_MARKDOWN_SYNTAX = re.compile(r"[\\`*_\[\]<>|&~$]")
_LATEX_ESCAPES = str.maketrans(
    {character: f"\\{character}" for character in "&%$#_{}"}
    | {character: f"{{{character}}}" for character in "[*"}  # They mean something after a `\\`.
    | {
        "\\": r"\textbackslash{}",
        "~": r"\textasciitilde{}",
        "^": r"\textasciicircum{}",
        "<": r"\textless{}",
        ">": r"\textgreater{}",
        "|": r"\textbar{}",
    }
)


class Table(NamedTuple):
    """The first column names the rows. None stands for a figure that does not exist."""

    heading: Sequence[str]
    rows: Sequence[Sequence[object]]
    notes: Sequence[str] = ()
    best: Collection[int] = ()  # the rows to mark

    def with_note(self, note: str) -> "Table":
        return self._replace(notes=[*self.notes, note])

    def without_empty_columns(self) -> "Table":
        columns = zip(self.heading, *self.rows, strict=True)
        filled = [column for column in columns if any(cell is not None for cell in column[1:])]
        heading, *rows = zip(*filled, strict=True)
        return self._replace(heading=heading, rows=rows)

    def text(self) -> str:
        names, *figures = zip(*self._cells(str), strict=True)
        columns = [padded(names), *(padded(column, right=True) for column in figures)]
        lines = ["  ".join(row) for row in zip(*columns, strict=True)]
        for number in self.best:
            lines[number + 1] += "  best"
        return "\n".join([*lines, *self._note_lines()])

    def markdown(self) -> str:
        heading, *rows = self._cells(_markdown_text, bold="**{}**")
        rule = [":--"] + ["--:"] * (len(heading) - 1)
        table = "\n".join(f"| {' | '.join(row)} |" for row in [heading, rule, *rows])
        return "\n\n".join([table, *map(_markdown_text, self._note_lines())])

    def latex(self) -> str:
        cells = self._cells(_latex_text, bold=r"\textbf{{{}}}")
        heading, *rows = (" & ".join(row) + r" \\" for row in cells)
        begin = rf"\begin{{tabular}}{{l{'r' * (len(self.heading) - 1)}}}"
        lines = [begin, r"\hline", heading, r"\hline", *rows, r"\hline", r"\end{tabular}"]
        return "\n".join([*lines, *(f"% {line}" for line in self._note_lines())])

    def html(self) -> str:
        heading, *rows = self._cells(escape, bold="<b>{}</b>")
        for number in self.best:
            rows[number][0] += " <small>best</small>"
        head = "".join(f"<th>{cell}</th>" for cell in heading)
        body = "".join(
            f"<tr><th><bdi>{name}</bdi></th>{''.join(f'<td>{cell}</td>' for cell in figures)}</tr>"
            for name, *figures in rows
        )
        return f"<table><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table>"

    def html_notes(self) -> str:
        return "".join(f"<p>{escape(line)}</p>" for line in self._note_lines())

    def _cells(self, escaped: Callable[[str], str], bold: str = "{}") -> list[list[str]]:
        """The heading and the rows as text."""
        return [
            [(bold if number in self.best else "{}").format(escaped(_text(cell))) for cell in row]
            for number, row in enumerate([self.heading, *self.rows], -1)
        ]

    def _note_lines(self) -> list[str]:
        return [printable(note) for note in self.notes]


class Tabular:
    """Gives a class that has tables every way to show them."""

    def _tables(self) -> list[Table]:
        raise NotImplementedError

    def __str__(self) -> str:
        return "\n\n".join(table.text() for table in self._tables())

    def to_markdown(self) -> str:
        return "\n\n".join(table.markdown() for table in self._tables())

    def to_latex(self) -> str:
        """A `tabular` for each table, which needs no package. The notes are comments."""
        return "\n\n".join(table.latex() for table in self._tables())

    def _repr_html_(self) -> str:
        """What a notebook shows. The classes keep MathJax away from a name with dollar signs."""
        tables = "".join(table.html() + table.html_notes() for table in self._tables())
        return f'<div class="tex2jax_ignore mathjax_ignore">{tables}</div>'


def padded(cells: Sequence[str], *, right: bool = False) -> list[str]:
    """A column of equal width in a terminal, in any script."""
    widths = [_width(cell) for cell in cells]
    widest = max(widths)
    gaps = [" " * (widest - width) for width in widths]
    return [gap + cell if right else cell + gap for cell, gap in zip(cells, gaps, strict=True)]


def _markdown_text(text: str) -> str:
    return _MARKDOWN_SYNTAX.sub(r"\\\g<0>", text)


def _latex_text(text: str) -> str:
    return re.sub("-(?=-)", "-{}", text.translate(_LATEX_ESCAPES))  # "--" would become a dash


def _text(cell: object) -> str:
    if cell is None:
        return "-"
    return f"{cell:.4f}" if isinstance(cell, float) else printable(str(cell))


def _width(text: str) -> int:
    if text.isascii():
        return len(text)
    visible = (c for c in text if not unicodedata.combining(c))
    return sum(2 if unicodedata.east_asian_width(c) in "WF" else 1 for c in visible)
