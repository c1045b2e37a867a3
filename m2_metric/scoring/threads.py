"""Spread work that releases the GIL over the available cores."""

import os
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

Task = TypeVar("Task")
Answer = TypeVar("Answer")


def core_count() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def map_on_threads(function: Callable[[Task], Answer], tasks: Sequence[Task]) -> Iterator[Answer]:
    # A pool that outlived the call would hang forked workers, and Numba's own would kill them.
    pool = ThreadPoolExecutor(core_count())
    try:
        yield from pool.map(function, tasks)
    finally:
        pool.shutdown(wait=False, cancel_futures=True)
