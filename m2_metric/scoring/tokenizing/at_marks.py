"""The one tokenization of plain pairs, which comes out the same from raw and tokenized text.

Every mark is a token, and so is every character of a sentence in an unspaced script, since any
finer choice could differ from the choice of the user's own tokenizer.
"""

import re
import unicodedata
from collections.abc import Iterable

from .memo import Memo
from .scripts import CLITIC_ENDING, has_unspaced, is_mark, is_mostly_unspaced, split_characters

_NEGATION = re.compile(r"(n) ' (t)\b", re.IGNORECASE)
_OTHER_CLITIC = re.compile(rf" ' (?={CLITIC_ENDING}\b)", re.IGNORECASE)
_ONE_SPELLING = {"\u2019": "'", "``": '"', "''": '"'}  # The last two are the Penn Treebank's.


def split_at_marks(texts: Iterable[str], sources: Iterable[str]) -> list[str]:
    split_word = Memo(_split_word).__getitem__
    lines = []
    for text, source in zip(texts, sources, strict=True):
        line = " ".join(map(split_word, text.split()))
        if is_mostly_unspaced(source):  # Segmenters differ on its numbers and Latin words too.
            line = split_characters(line)
        elif "'" in line:  # Make "do n't" of "don ' t" and of "do n ' t".
            line = " ".join(_OTHER_CLITIC.sub(" '", _NEGATION.sub(r" \1'\2", line)).split())
        lines.append(line)
    return lines


def _spaced(code: int) -> str:
    character = chr(code)
    return f" {character} " if is_mark(character) or has_unspaced(character) else character


def _split_word(word: str) -> str:
    word = unicodedata.normalize("NFC", word)
    for spelling, usual in _ONE_SPELLING.items():
        word = word.replace(spelling, usual)
    tokens = word.translate(_characters).split()
    return " ".join([f"{t[:3]} {t[3:]}" if t.lower() == "cannot" else t for t in tokens])


_characters = Memo(_spaced)
