"""Take the answer out of what a model wrote."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

from ...errors import M2Error, excerpt

Messages = Sequence[Mapping[str, Any]]
Postprocess = Callable[[str], str]

THINKING_TAG = re.compile(r"[<\[](?P<closes>/?)think(?:ing)?[>\]]", re.IGNORECASE)


def is_chat(value: object) -> bool:
    return isinstance(value, list | tuple) and bool(value) and isinstance(value[-1], Mapping)


def text_in(reply: Any) -> Any:
    """The text of a chat's last message. Anything else is returned as it is."""
    if not is_chat(reply):
        return reply
    content = reply[-1].get("content") or ""
    return content if isinstance(content, str) else "".join(p.get("text") or "" for p in content)


def opened_thinking(prompt: str) -> str:
    """The tag with which some chat templates make the model start by thinking, or else ""."""
    last_line = prompt.rstrip().rpartition("\n")[2]
    tags = [tag for tag in THINKING_TAG.finditer(last_line) if tag.end() == len(last_line)]
    return tags[0][0] if tags and not tags[0]["closes"] else ""


def without_thinking(text: str) -> str:
    """What follows the thinking. A model that never stopped thinking gave no answer."""
    tags = list(THINKING_TAG.finditer(text))
    if not tags:
        return text
    return text[tags[-1].end() :] if tags[-1]["closes"] else ""


def answers_in(texts: Iterable[str], postprocess: Postprocess | None) -> list[str]:
    answers = [without_thinking(text).strip() for text in texts]
    if postprocess is None:
        return answers
    answers = list(map(postprocess, answers))
    for answer in answers:
        if not isinstance(answer, str):
            raise M2Error(f"postprocess must return a string, not {excerpt(answer)}")
    return answers
