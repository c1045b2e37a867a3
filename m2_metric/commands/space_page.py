"""The page of a static Space: the metric card, and the report of an example."""

import html
import re

from ..analysis.comparison import compare
from ..integrations.space import metric_card
from ..reports.html import html_report
from ..scoring.gold import Gold

# A source, its correction, and what two made-up systems make of it.
_EXAMPLE = [
    (
        "She go to school by the bus.",
        "She goes to school by bus.",
        "She goes to school by the bus.",
        "She goes to school by bus.",
    ),
    (
        "We discussed about the plan yesterday.",
        "We discussed the plan yesterday.",
        "We discussed the plan yesterday.",
        "We talked about the plan yesterday.",
    ),
    (
        "He gave me two good idea.",
        "He gave me two good ideas.",
        "He gave me two good idea.",
        "He gave me two good ideas.",
    ),
    (
        "The train leaves at noon.",
        "The train leaves at noon.",
        "The train leaves at noon.",
        "The train departs at noon.",
    ),
]
_REPORT_GOES_BEFORE = "<h2>Limitations"
_PAGE = """\
<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>M2 (MaxMatch)</title>
<style>
:root { color-scheme: light dark }
body { font: 1rem/1.55 system-ui, sans-serif; max-width: 56rem; margin: auto; padding: 1rem }
pre { background: #8882; padding: 1rem; border-radius: 6px; overflow-x: auto }
code { font-size: .9em; overflow-wrap: anywhere }
iframe { width: 100%; height: 48rem; border: 1px solid #8886; box-sizing: border-box }
</style>
"""


def space_page() -> str:
    sources, corrections, cautious, bold = zip(*_EXAMPLE, strict=True)
    gold = Gold.from_parallel(sources, corrections)
    report = html.escape(html_report(compare({"cautious": cautious, "bold": bold}, gold)))
    example = (
        "<h2>Example Report</h2>\n<p>Two made-up systems, as <code>m2-metric score --html</code> "
        "shows them.</p>\n"
        f'<iframe title="Example report" sandbox="allow-scripts" srcdoc="{report}"></iframe>\n'
    )
    card = _as_html(metric_card())
    return _PAGE + card.replace(_REPORT_GOES_BEFORE, example + _REPORT_GOES_BEFORE)


def _as_html(card: str) -> str:
    """The little Markdown that our card uses: headings, lists, code and bold."""
    parts = []
    pieces = re.split(r"```\w*\n", html.escape(card, quote=False))
    for index, piece in enumerate(pieces):
        is_code = index % 2
        if is_code:
            parts.append(f"<pre><code>{piece}</code></pre>")
        else:
            parts += [_block(text.strip()) for text in piece.split("\n\n") if text.strip()]
    return "\n".join(parts) + "\n"


def _block(text: str) -> str:
    text = re.sub(r"\*\*(.+?)\*\*", r"<b>\1</b>", re.sub(r"`(.+?)`", r"<code>\1</code>", text))
    if heading := re.fullmatch(r"(#+) (.*)", text):
        return f"<h{len(heading[1])}>{heading[2]}</h{len(heading[1])}>"
    if text.startswith("- "):
        return f"<ul>{re.sub(r'(?m)^- ', '<li>', text)}</ul>"
    return f"<p>{text}</p>"
