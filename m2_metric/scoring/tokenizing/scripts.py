"""The kinds of characters that tokenizing turns on."""

import re
import unicodedata

# Thai to Myanmar, Khmer, and the Chinese and Japanese scripts with their punctuation.
UNSPACED = (
    "\u0e00-\u109f\u1780-\u17ff"
    "\u2e80-\u2fdf\u3001-\u9fff\uf900-\ufaff\uff00-\uffef\U00020000-\U0003ffff"
)
APOSTROPHE = "['\u2019]"
CLITIC_ENDING = "(?:s|m|d|ll|re|ve)"
CLITIC = f"(?:n{APOSTROPHE}t|{APOSTROPHE}{CLITIC_ENDING})"

_UNSPACED = re.compile(f"[{UNSPACED}]")


def is_mark(character: str) -> bool:
    return unicodedata.category(character)[0] in "PS"


def has_unspaced(text: str) -> bool:
    return not text.isascii() and _UNSPACED.search(text) is not None


def is_mostly_unspaced(text: str) -> bool:
    """A third is enough, since a word of a spaced script takes many more characters."""
    return has_unspaced(text) and 3 * len(_UNSPACED.findall(text)) >= len("".join(text.split()))


def split_characters(text: str) -> str:
    return " ".join("".join(text.split()))
