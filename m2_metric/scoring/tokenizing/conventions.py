"""Where a corpus cuts a word that holds marks."""

import re
from collections.abc import Mapping, Sequence

from .scripts import APOSTROPHE, CLITIC, is_mark

STARTS_WITH_CLITIC = re.compile(rf"{CLITIC}\b", re.IGNORECASE)

_ENDS_WITH_CLITIC = re.compile(rf"(.+?)({CLITIC})", re.IGNORECASE)
_ELISION = re.compile(rf"(?:[cdjlmnst]|qu){APOSTROPHE}", re.IGNORECASE)  # French and Italian
_STARTS_WITH_ELISION = re.compile(rf"({_ELISION.pattern})(\w.*)", re.IGNORECASE)
_INITIALS = re.compile(r"(?:[^\W\d]\.){2,}")
_INNER_MARK = re.compile(r"""(\.{2,}|-{2,}|[;!?()\[\]"“”„«»\u2013—…،؛؟]|(?<!\d)[,:]|[,:](?!\d))""")
_RUN_MARKS = ".-`'"  # A run of one of these is a single token.


class Conventions:
    """The choices on which corpora differ, each settled by a count over the source tokens."""

    def __init__(self, counts: Mapping[str, int]) -> None:
        self.counts = counts
        marked = [(word, count) for word, count in counts.items() if not word.isalnum()]
        self._joiners = [
            re.compile(rf"(?<=\w)({joiner})(?=\w)")
            for joiner in "-/"
            if counts.get(joiner, 0) > sum(count for word, count in marked if joiner in word[1:-1])
        ]
        elided = sum(count for word, count in marked if _ELISION.fullmatch(word))
        self._splits_elisions = elided > sum(
            count for word, count in marked if _STARTS_WITH_ELISION.fullmatch(word)
        )
        curly = sum(count for word, count in marked if "\u2019" in word)
        self.has_straight_apostrophes = curly < sum(count for word, count in marked if "'" in word)
        apart = sum(count for word, count in marked if STARTS_WITH_CLITIC.fullmatch(word))
        attached = sum(count for word, count in marked if _ENDS_WITH_CLITIC.fullmatch(word))
        self._splits_clitics = apart >= attached
        self._splits_cannot = self._splits_clitics and "cannot" not in counts

    def cut(self, word: str) -> list[str]:
        """Make the outermost cut in a word, or return it whole."""
        pieces = [piece for piece in self._apply_first_rule(word) if piece]
        # Abbreviations and the like are known by being commoner than their parts.
        if self.counts.get(word, 0) > min(self.counts.get(piece, 0) for piece in pieces):
            return [word]
        return pieces

    def _apply_first_rule(self, word: str) -> Sequence[str]:
        if _INITIALS.fullmatch(word) or STARTS_WITH_CLITIC.fullmatch(word):
            return [word]
        if self._splits_elisions and _ELISION.match(word):
            match = _STARTS_WITH_ELISION.fullmatch(word)
            return match.groups() if match else [word]
        if is_mark(word[0]) and not STARTS_WITH_CLITIC.match(word):
            rest = word.lstrip(word[0]) if word[0] in _RUN_MARKS else word[1:]
            return word[: len(word) - len(rest)], rest
        if is_mark(word[-1]):
            rest = word.rstrip(word[-1]) if word[-1] in _RUN_MARKS else word[:-1]
            return rest, word[len(rest) :]
        if "://" in word or "@" in word:
            return [word]
        if self._splits_clitics and (match := _ENDS_WITH_CLITIC.fullmatch(word)):
            return match.groups()
        if self._splits_cannot and word.lower() == "cannot":
            return word[:3], word[3:]
        for pattern in (_INNER_MARK, *self._joiners):
            if len(pieces := pattern.split(word)) > 1:
                return pieces
        return [word]
