"""The one tokenization of plain pairs, which comes out the same from raw and tokenized text.

Every mark is a token, and so is every character of an unspaced script, since any finer choice could
differ from the choice of the user's own tokenizer.
"""

import re
from collections.abc import Iterable

from .scripts import APOSTROPHE, CLITIC_ENDING, has_unspaced, is_mark

_NEGATION = re.compile(rf"(n) ({APOSTROPHE}) (t)\b", re.IGNORECASE)
_OTHER_CLITIC = re.compile(rf" ({APOSTROPHE}) (?={CLITIC_ENDING}\b)", re.IGNORECASE)


def split_at_marks(texts: Iterable[str]) -> list[str]:
    split_word = _Words().__getitem__
    lines = (" ".join(map(split_word, text.split())) for text in texts)
    return [_with_clitics(line) if "'" in line or "\u2019" in line else line for line in lines]


def _with_clitics(line: str) -> str:
    """Make "do n't" of "don ' t" and of "do n ' t"."""
    return " ".join(_OTHER_CLITIC.sub(r" \1", _NEGATION.sub(r" \1\2\3", line)).split())


class _Characters(dict[int, str]):
    def __missing__(self, code: int) -> str:
        character = chr(code)
        apart = is_mark(character) or has_unspaced(character)
        self[code] = f" {character} " if apart else character
        return self[code]


_CHARACTERS = _Characters()


class _Words(dict[str, str]):
    def __missing__(self, word: str) -> str:
        plain = word.replace("``", '"').replace("''", '"')  # the Penn Treebank's quotes
        tokens = plain.translate(_CHARACTERS).split()
        self[word] = " ".join(
            f"{token[:3]} {token[3:]}" if token.lower() == "cannot" else token for token in tokens
        )
        return self[word]
