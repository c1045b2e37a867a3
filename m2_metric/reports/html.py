"""One self-contained page with the scores, a chart of the error types and every sentence."""

from collections.abc import Sequence
from html import escape
from pathlib import Path
from string import Template

from ..analysis.breakdown import NO_PRECISION, Breakdown
from ..analysis.comparison import Comparison, SystemScore
from ..analysis.verdicts import Judged, judge
from ..scoring.result import Result
from ..scoring.sentences import SentenceResult
from ..text import cell_text
from .markup import SYMBOLS, pieces, readable


def html_report(scored: Result | Comparison) -> str:
    """The page for one result, or for all the systems of a comparison."""
    if isinstance(scored, Comparison):
        comparison = scored
    else:
        comparison = Comparison((SystemScore("system", scored, None, None),), 0, 0, 0)
    breakdowns, sentences = zip(*(_system(one.result) for one in comparison.systems), strict=True)
    page = Template(Path(__file__).with_name("page.html").read_text("utf-8"))
    return page.substitute(
        summary=_table(comparison.rows()),
        signature=escape(scored.signature),
        systems="".join(f"<option>{_text(one.name)}</option>" for one in comparison.systems),
        verdicts="".join(
            f'<label class="{verdict}"><input type="checkbox" value="{verdict}" checked> '
            f"{symbol} {verdict}</label>"
            for verdict, symbol in SYMBOLS.items()
        ),
        breakdowns="".join(breakdowns),
        sentences="".join(sentences),
    )


def _system(result: Result) -> tuple[str, str]:
    every_edit: list[Judged] = []
    items = []
    for sentence in result.sentences:
        edits = judge(sentence)
        every_edit += edits
        items.append(_sentence(sentence, edits))
    parts = Breakdown.of(every_edit, result.options.beta)
    return (
        f'<div class="breakdown"><section><h2>By operation</h2>'
        f"{_table(parts.operation_rows())}</section><section><h2>Recall by error type</h2>"
        f"{_chart(parts)}<p>{NO_PRECISION}</p></section></div>",
        f'<ol class="sentences">{"".join(items)}</ol>',
    )


def _table(rows: Sequence[Sequence[object]]) -> str:
    heading, *body = (
        "".join(f"<{tag}><bdi>{escape(cell_text(value))}</bdi></{tag}>" for value in row)
        for tag, row in zip(["th"] + ["td"] * len(rows), rows, strict=False)
    )
    return f"<table><tr>{heading}</tr>{''.join(f'<tr>{row}</tr>' for row in body)}</table>"


def _chart(parts: Breakdown) -> str:
    most = max((counts.gold for counts in parts.by_type.values()), default=1)
    bars = (
        f'<bdi class="type">{_text(name)}</bdi>'
        f'<span><span class="bar" style="width:{counts.gold / most:.1%}">'
        f'<span style="width:{counts.recall:.1%}"></span></span></span>'
        f"<span>{counts.correct} of {counts.gold}</span><span>{counts.recall:.0%}</span>"
        for name, counts in parts.by_type.items()
    )
    return f'<div class="chart">{"".join(bars)}</div>'


def _sentence(sentence: SentenceResult, edits: list[Judged]) -> str:
    parts = (
        _text(piece) if isinstance(piece, str) else _mark(piece)
        for piece in pieces(sentence.source, edits)
    )
    return f'<li data-line="{sentence.index + 1}"><p dir="auto">{" ".join(parts)}</p></li>\n'


def _mark(edit: Judged) -> str:
    before = f"<del>{_text(edit.source)}</del>" if edit.source else ""
    after = " | ".join(f"<ins>{_text(text)}</ins>" if text else "∅" for text in edit.corrections)
    # A type's own direction must not decide the sentence's, which `dir` ensures.
    types = "".join(f' <small dir="auto">{_text(name)}</small>' for name in edit.error_types)
    content = f"{SYMBOLS[edit.verdict]} {before} {after}{types}"
    return f'<mark class="{edit.verdict}" title="{edit.verdict}">{content}</mark>'


def _text(text: str) -> str:
    return escape(readable(text))
