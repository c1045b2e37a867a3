"""One self-contained page: the scores, a chart of the error types and every sentence."""

import json
from collections import Counter
from collections.abc import Iterable, Sequence
from html import escape
from pathlib import Path
from string import Template
from typing import Any

from ..analysis.breakdown import NO_PRECISION, Breakdown, TypeCounts
from ..analysis.comparison import Comparison, SystemScore
from ..analysis.differences import edit_worth
from ..analysis.verdicts import JudgedSentence, judged_sentences
from ..scoring.result import Result
from ..text import printable
from .markup import SYMBOLS, pieces, readable_source

_MOST_PAIRS_OPEN = 6
_TYPES_IN_VIEW = 10


def html_report(scored: Result | Comparison) -> str:
    """The page for one result, or for all the systems of a comparison."""
    if isinstance(scored, Comparison):
        comparison = scored
    else:
        comparison = Comparison((SystemScore("system", scored, None, None),), 0, 0, 0)
    names = [system.name for system in comparison.systems]
    judged = [list(judged_sentences(system.result)) for system in comparison.systems]
    beta = comparison.best.result.options.beta
    breakdowns = [
        Breakdown.of((edit for sentence in sentences for edit in sentence.edits), beta)
        for sentences in judged
    ]
    types = _commonest_types(breakdowns)
    scores = comparison.system_table()
    return Template(_read("page.html")).substitute(
        style=_read("page_style.html"),
        warnings=_warnings(comparison),
        scores=scores.html() + scores.html_notes(),
        pairs=_pairs(comparison),
        signature=escape(scored.signature).replace("|", "|<wbr>"),
        systems=_options(names),
        breakdowns="".join(map(_breakdown, names, breakdowns, [types] * len(names))),
        verdicts="".join(
            f'<label class="{verdict}"><input type="checkbox" id="{verdict}" checked> '
            f"{symbol} {verdict}</label>"
            for verdict, symbol in SYMBOLS.items()
        ),
        types=_options(types),
        data=_script_json(_data(comparison, judged, types)),
        script=_read("page_script.html"),
    )


def _warnings(comparison: Comparison) -> str:
    """Each warning once, with the systems that it is about."""
    about: dict[str, list[str]] = {}
    for system in comparison.systems:
        for message in system.result.warnings:
            about.setdefault(message, []).append(system.name)
    paragraphs = []
    for message, names in about.items():
        whose = f" for {', '.join(names)}" if len(names) < len(comparison.systems) else ""
        label = f"<b>Warning{_text(whose)}:</b>"
        paragraphs.append(f'<p class="warning" role="alert">{label} {_text(message)}</p>')
    return "".join(paragraphs)


def _pairs(comparison: Comparison) -> str:
    if not comparison.pairs:
        return ""
    table, count = comparison.pair_table(comparison.pairs), len(comparison.pairs)
    if count <= _MOST_PAIRS_OPEN:
        return table.html() + table.html_notes()
    folded = f"<details><summary>All {count} pairs</summary>{table.html()}</details>"
    return folded + table.html_notes()


def _commonest_types(breakdowns: Sequence[Breakdown]) -> list[str]:
    """One order for all systems, whose gold edits differ with the annotators chosen."""
    gold: Counter[str] = Counter()
    for parts in breakdowns:
        gold.update({name: counts.gold for name, counts in parts.by_type.items()})
    return [name for name, _ in gold.most_common()]


def _breakdown(name: str, parts: Breakdown, types: list[str]) -> str:
    most = max((counts.gold for counts in parts.by_type.values()), default=1)
    bars = [_bar(kind, parts.by_type[kind], most) for kind in types if kind in parts.by_type]
    chart = "".join(bars[:_TYPES_IN_VIEW]) or "<p>The gold has no edits.</p>"
    if rarer := bars[_TYPES_IN_VIEW:]:
        chart += f"<details><summary>{len(rarer)} more types</summary>{''.join(rarer)}</details>"
    return (
        f'<div class="breakdown"><section><h2><bdi>{_text(name)}</bdi>: by operation</h2>'
        f"{parts.operation_table().html()}</section>"
        f"<section><h2>Recall by error type</h2>{chart}<p>{NO_PRECISION}</p></section></div>"
    )


def _bar(error_type: str, counts: TypeCounts, most: int) -> str:
    return (
        f'<div class="type"><bdi>{_text(error_type)}</bdi>'
        f'<span class="bar" style="width:{counts.gold / most:.1%}">'
        f'<span style="width:{counts.recall:.1%}"></span></span>'
        f"<span>{counts.correct} of {counts.gold}</span><span>{counts.recall:.0%}</span></div>"
    )


def _data(
    comparison: Comparison, judged: list[list[JudgedSentence]], types: list[str]
) -> dict[str, Any]:
    """What the page's script shows."""
    results = [system.result for system in comparison.systems]
    systems = [
        {
            "name": printable(system.name),
            "editWorthOver": [edit_worth(other, system.result) for other in results],
            "sentences": [
                {
                    "output": printable(" ".join(sentence.output)),
                    "counts": sentence.counts,
                    "pieces": list(pieces(sentence)),
                }
                for sentence in sentences
            ],
        }
        for system, sentences in zip(comparison.systems, judged, strict=True)
    ]
    return {
        "beta": results[0].options.beta,
        "symbols": SYMBOLS,
        "types": [printable(name) for name in types],
        "ranking": sorted(range(len(results)), key=lambda place: -results[place].f_score),
        "sources": [readable_source(sentence.source) for sentence in judged[0]],
        "systems": systems,
    }


def _script_json(data: object) -> str:
    """JSON that cannot end the script element around it."""
    return json.dumps(data, ensure_ascii=False, separators=(",", ":")).replace("<", "\\u003c")


def _options(labels: Iterable[str]) -> str:
    return "".join(f'<option value="{n}">{_text(label)}</option>' for n, label in enumerate(labels))


def _text(text: str) -> str:
    return escape(printable(text))


def _read(name: str) -> str:
    return Path(__file__).with_name(name).read_text("utf-8")
