"""A cache for the hottest loops, where calling a cached function costs too much."""

from collections.abc import Callable
from typing import TypeVar

Key = TypeVar("Key")
Value = TypeVar("Value")

_LARGEST = 200_000


class Memo(dict[Key, Value]):
    """`memo[key]` is `function(key)`."""

    def __init__(self, function: Callable[[Key], Value]) -> None:
        self._function = function

    def __missing__(self, key: Key) -> Value:
        if len(self) > _LARGEST:
            self.clear()
        value = self[key] = self._function(key)
        return value
