"""What this package raises and warns."""

import contextlib
import inspect
import warnings
from collections.abc import Iterator
from contextvars import ContextVar

_subject = ContextVar("subject", default="")
_causes_told: ContextVar[set[str] | None] = ContextVar("causes_told", default=None)


class M2Error(ValueError):
    """Input that cannot be scored. The message names the place and the cause."""


class M2Warning(UserWarning):
    """Input that was scored, but perhaps not as its owner means."""


@contextlib.contextmanager
def error_prefix(subject: str) -> Iterator[None]:
    """Say in each error and warning which of several systems or sets it is about."""
    token = _subject.set(f"{subject}: ")
    try:
        yield
    except M2Error as error:
        raise M2Error(f"{subject}: {error}") from None
    finally:
        _subject.reset(token)


@contextlib.contextmanager
def each_cause_once(told: set[str]) -> Iterator[None]:
    """Leave out warnings that differ from one in `told` only by the example after the comma."""
    token = _causes_told.set(told)
    try:
        yield
    finally:
        _causes_told.reset(token)


def warn(message: str, *, about_gold: bool = False) -> None:
    """Warn on behalf of the first caller outside this package."""
    if (told := _causes_told.get()) is not None:
        if (cause := message.partition(",")[0]) in told:
            return
        told.add(cause)
    package = __name__.partition(".")[0]
    frame, level = inspect.currentframe(), 1
    while frame and frame.f_globals.get("__name__", "").partition(".")[0] == package:
        frame, level = frame.f_back, level + 1
    # Without a system's name, Python shows a warning about the gold only once.
    warnings.warn(message if about_gold else _subject.get() + message, M2Warning, stacklevel=level)


def excerpt(value: object) -> str:
    """A short form of the user's text or value, with control characters escaped."""
    text = repr(value[:61] if isinstance(value, str | list | tuple) else value)
    return text if len(text) <= 60 else f"{text[:57]}..."
