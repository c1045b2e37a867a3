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
from ..analysis.comparison_tables import pair_table, system_table
from ..analysis.differences import edit_worth
from ..analysis.verdicts import judged_sentences, require_result
from ..scoring.result import Result
from ..text import printable
from .markup import SYMBOLS, pieces, readable_source

_MOST_PAIRS_OPEN = 6
_TYPES_IN_VIEW = 10

_to_json = json.JSONEncoder(ensure_ascii=False, separators=(",", ":"), check_circular=False).encode


def html_report(scored: Result | Comparison) -> str:
    """The page for one result, or for all the systems of a comparison."""
    if isinstance(scored, Comparison):
        comparison = scored
    else:
        require_result(scored)
        comparison = Comparison((SystemScore("system", scored, None, None),), 0, 0, 0)
    names = [system.name for system in comparison.systems]
    breakdowns, sentences = zip(*(_details(one.result) for one in comparison.systems), strict=True)
    types = _commonest_types(breakdowns)
    scores = system_table(comparison)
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
        overview=_json_element(_to_json(_overview(comparison, types))),
        sentences="".join(map(_json_element, sentences)),
        script=_read("page_script.html"),
    )


def _details(result: Result) -> tuple[Breakdown, str]:
    """A system's breakdown, and its sentences as JSON, from one search for its edits."""
    edits, sentences = [], []
    for sentence in judged_sentences(result):
        edits += sentence.edits
        output = printable(" ".join(sentence.output))
        shown = {"output": output, "counts": sentence.counts, "pieces": list(pieces(sentence))}
        sentences.append(_to_json(shown))  # Kept as objects, they would busy the garbage collector.
    return Breakdown.of(edits, result.options.beta), f"[{','.join(sentences)}]"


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
    table, count = pair_table(comparison, comparison.pairs), len(comparison.pairs)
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


def _overview(comparison: Comparison, types: list[str]) -> dict[str, Any]:
    """What the page's script needs besides each system's sentences."""
    results = [system.result for system in comparison.systems]
    return {
        "beta": results[0].options.beta,
        "symbols": SYMBOLS,
        "types": [printable(name) for name in types],
        "names": [printable(system.name) for system in comparison.systems],
        "ranking": sorted(range(len(results)), key=lambda place: -results[place].f_score),
        "editWorth": [[edit_worth(rival, system) for rival in results] for system in results],
        "sources": [readable_source(source) for source in results[0].gold.sources],
    }


def _json_element(text: str) -> str:
    harmless = text.replace("<", "\\u003c")  # It could end the element.
    return f'<script type="application/json">{harmless}</script>\n'


def _options(labels: Iterable[str]) -> str:
    return "".join(f'<option value="{n}">{_text(label)}</option>' for n, label in enumerate(labels))


def _text(text: str) -> str:
    return escape(printable(text))


def _read(name: str) -> str:
    return Path(__file__).with_name(name).read_text("utf-8")
