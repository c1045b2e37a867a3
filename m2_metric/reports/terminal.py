"""Right, wrong and missed edits, as text."""

from ..analysis.comparison import Comparison
from ..analysis.differences import Differences
from ..analysis.tables import padded
from ..analysis.verdicts import (
    MISSED,
    RIGHT,
    WRONG,
    JudgedSentence,
    judged_sentences,
    require_result,
)
from ..scoring.result import Result
from ..text import printable
from .markup import SYMBOLS, Mark, pieces, readable_source

_COLOURS = {RIGHT: 32, WRONG: 31, MISSED: 33}
_KEY = "  ".join(f"{symbol} {verdict}" for verdict, symbol in SYMBOLS.items())


def text_report(result: Result | Comparison | Differences, *, colour: bool = False) -> str:
    """The sentences with their edits marked.

    A result gives a line for each sentence that has an edit. A comparison gives that for each
    system, and then its tables. Differences give the source and both outputs of each sentence.
    """
    if isinstance(result, Differences):
        return _differences(result, colour)
    if isinstance(result, Comparison):
        systems = [
            f"== {printable(system.name)}\n\n{_edits(system.result, colour)}"
            for system in result.systems
        ]
        return "\n\n".join([*systems, str(result)])
    require_result(result)
    return _edits(result, colour)


def _edits(result: Result, colour: bool) -> str:
    width = len(str(len(result.gold)))
    lines = [
        f"{line:>{width}}  {_marked(sentence, colour)}"
        for line, sentence in enumerate(judged_sentences(result), 1)
        if sentence.edits
    ]
    return "\n".join([_KEY, *lines])


def _differences(differences: Differences, colour: bool) -> str:
    names = printable(differences.first), printable(differences.second)
    paragraphs = [
        f"{names[1]} vs {names[0]}: {differences.better:,} better, {differences.worse:,} worse, "
        f"{differences.stayed:,} stayed ({differences.identical:,} with the same output)\n"
        f"{_KEY}  counts: correct/proposed/gold"
    ]
    for row, gain, *outputs in differences.sentences:
        counts = ["{}/{}/{}".format(*output.counts) for output in outputs]
        source = readable_source(" ".join(outputs[0].source))
        texts = [source, *(_marked(one, colour) for one in outputs)]
        lines = map("  {}  {}  {}".format, padded(["source", *names]), padded(["", *counts]), texts)
        change = f"F{differences.beta:g} {gain:+.2g}" if gain else "no gain or loss"
        paragraphs.append("\n".join([f"line {row + 1}: {change}", *lines]))
    return "\n\n".join(paragraphs)


def _marked(sentence: JudgedSentence, colour: bool) -> str:
    return " ".join(
        piece if isinstance(piece, str) else _mark(piece, colour) for piece in pieces(sentence)
    )


def _mark(mark: Mark, colour: bool) -> str:
    corrections = " | ".join(text or "∅" for text in mark.corrections)
    if mark.folded_tokens:
        corrections += f" … {mark.folded_tokens:,} more tokens"
    # Unlike an arrow, ">" turns round in right-to-left text.
    text = f"[{SYMBOLS[mark.verdict]} {mark.source or '∅'} > {corrections}]"
    return f"\x1b[{_COLOURS[mark.verdict]}m{text}\x1b[0m" if colour else text
