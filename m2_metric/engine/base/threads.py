"""Spread work that releases the GIL over the available cores."""

import sys
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from .cores import core_count

Task = TypeVar("Task")
Answer = TypeVar("Answer")

_QUIET_SECONDS = 0.5


def map_on_threads(
    function: Callable[[Task], Answer], tasks: Sequence[Task], label: str
) -> list[Answer]:
    """The answers in order. On a terminal, work that takes a while shows its progress."""
    answers: list[Answer] = []
    progress, quiet_until = "", time.monotonic() + _QUIET_SECONDS
    # A pool that outlived the call would hang forked workers, and Numba's own would kill them.
    pool = ThreadPoolExecutor(core_count())
    try:
        coming = pool.map(function, tasks)
        pool.shutdown(wait=False)  # Workers then end with their tasks, and need no waking.
        for answer in coming:
            answers.append(answer)
            if time.monotonic() > quiet_until and sys.stderr and sys.stderr.isatty():
                progress = f"{label} {len(answers) / len(tasks):4.0%}"
                print(f"\r{progress}", end="", file=sys.stderr, flush=True)
    finally:
        pool.shutdown(wait=len(answers) == len(tasks), cancel_futures=True)
        if progress:
            print(f"\r{' ' * len(progress)}\r", end="", file=sys.stderr, flush=True)
    return answers
