"""The one tokenization of plain pairs, which comes out the same from raw and tokenized text.

Every mark is a token, and so is every character of an unspaced script, since any finer choice could
differ from the choice of the user's own tokenizer.
"""

import re
from collections.abc import Iterable

from .memo import Memo
from .scripts import APOSTROPHE, CLITIC_ENDING, has_unspaced, is_mark

_NEGATION = re.compile(rf"(n) ({APOSTROPHE}) (t)\b", re.IGNORECASE)
_OTHER_CLITIC = re.compile(rf" ({APOSTROPHE}) (?={CLITIC_ENDING}\b)", re.IGNORECASE)


def split_at_marks(texts: Iterable[str]) -> list[str]:
    split_word = Memo(_split_word).__getitem__
    lines = (" ".join(map(split_word, text.split())) for text in texts)
    return [_with_clitics(line) if "'" in line or "\u2019" in line else line for line in lines]


def _with_clitics(line: str) -> str:
    """Make "do n't" of "don ' t" and of "do n ' t"."""
    return " ".join(_OTHER_CLITIC.sub(r" \1", _NEGATION.sub(r" \1\2\3", line)).split())


def _spaced(code: int) -> str:
    character = chr(code)
    return f" {character} " if is_mark(character) or has_unspaced(character) else character


def _split_word(word: str) -> str:
    plain = word.replace("``", '"').replace("''", '"')  # the Penn Treebank's quotes
    tokens = plain.translate(_characters).split()
    return " ".join([f"{t[:3]} {t[3:]}" if t.lower() == "cannot" else t for t in tokens])


_characters = Memo(_spaced)
