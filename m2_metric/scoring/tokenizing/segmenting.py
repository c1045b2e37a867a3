"""Cut text in a script that writes no spaces into words like those of the gold's sources."""

import itertools
import math
import unicodedata
from collections.abc import Mapping

from .scripts import has_unspaced, is_mark

_LONGEST_WORD = 6
# Costs are minus the logarithm of a chance. Most words that no source has are two characters long.
_NEW_CHARACTER_COST, _NEW_PAIR_COST = 11.5, 17.0
_CONTEXTS = ((2, 2), (1, 1))  # characters before and after a gap, widest first


def segment(words: list[str], source: list[str], counts: Mapping[str, int]) -> list[str]:
    """Keep the source's choices where the text is unchanged, and take the likeliest elsewhere."""
    text = "".join(words)
    if len(words) == 1 and text == "".join(source):
        return source
    choices = _choices_of(source)
    spaces = set(itertools.accumulate(map(len, words)))
    tokens: list[str] = []
    joins: set[int] = set()
    start = 0
    for gap in range(1, len(text) + 1):
        cuts = gap in spaces or _cuts_at(text, gap, choices)
        if cuts:
            tokens += _likeliest_words(text, start, gap, joins, counts)
            start = gap
        elif cuts is not None:
            joins.add(gap)
    return tokens


def _context(text: str, gap: int, before: int, after: int) -> tuple[str, str]:
    return text[max(0, gap - before) : gap], text[gap : gap + after]


def _choices_of(source: list[str]) -> dict[tuple[str, str], bool]:
    """Whether the source is cut between these two pieces of text."""
    text, cuts = "".join(source), set(itertools.accumulate(map(len, source)))
    return {
        _context(text, gap, before, after): gap in cuts
        for gap in range(1, len(text))
        for before, after in _CONTEXTS
    }


def _cuts_at(text: str, gap: int, choices: dict[tuple[str, str], bool]) -> bool | None:
    """None where the source does not say."""
    if not has_unspaced(text[gap - 1 : gap + 1]) or unicodedata.category(text[gap])[0] == "M":
        return False
    for before, after in _CONTEXTS:
        if (cuts := choices.get(_context(text, gap, before, after))) is not None:
            return cuts
    return True if is_mark(text[gap - 1]) or is_mark(text[gap]) else None


def _likeliest_words(
    text: str, start: int, end: int, joins: set[int], counts: Mapping[str, int]
) -> list[str]:
    gaps = [gap for gap in range(start, end + 1) if gap not in joins]
    if len(gaps) == 2:
        return [text[start:end]]
    word_cost = math.log(len(counts) + 2) * 1.2  # about the logarithm of the number of tokens
    best = {len(gaps) - 1: (0.0, 0)}  # from each gap: the cost to the end, and the next cut
    for first in range(len(gaps) - 2, -1, -1):
        offers = []
        for last in range(first + 1, min(first + _LONGEST_WORD + 1, len(gaps))):
            word = text[gaps[first] : gaps[last]]
            if word in counts:
                cost = word_cost - math.log(counts[word])
            else:
                cost = _NEW_PAIR_COST if len(word) == 2 else _NEW_CHARACTER_COST * len(word)
            offers.append((round(cost + best[last][0], 6), -last))  # Ties go to a longer word.
        cost, last = min(offers)
        best[first] = cost, -last
    words, first = [], 0
    while first < len(gaps) - 1:
        last = best[first][1]
        words.append(text[gaps[first] : gaps[last]])
        first = last
    return words
