"""Spread work that releases the GIL over the available cores."""

import queue
import sys
import threading
import time
from collections import deque
from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from .cores import core_count

Task = TypeVar("Task")
Answer = TypeVar("Answer")

_QUIET_SECONDS = 0.5


def map_on_threads(
    function: Callable[[Task], Answer], tasks: Sequence[Task], label: str
) -> list[Answer]:
    """The answers in order. On a terminal, work that takes a while shows its progress.

    The caller only waits, so Ctrl-C reaches it at once.
    """
    waiting = deque(enumerate(tasks))
    finished: queue.SimpleQueue[tuple[int, Any]] = queue.SimpleQueue()

    def work() -> None:
        while True:
            try:
                place, task = waiting.popleft()
            except IndexError:
                return
            try:
                finished.put((place, function(task)))
            except BaseException as error:
                finished.put((place, error))

    # A pool that outlived the call would hang forked workers, and Numba's own would kill them.
    # Daemons do not hold up the exit of an interrupted program.
    workers = [
        threading.Thread(target=work, daemon=True) for _ in range(min(core_count(), len(tasks)))
    ]
    for worker in workers:
        worker.start()
    answers: dict[int, Answer] = {}
    progress, quiet_until = "", time.monotonic() + _QUIET_SECONDS
    try:
        while len(answers) < len(tasks):
            place, answer = finished.get()
            if isinstance(answer, BaseException):
                raise answer
            answers[place] = answer
            shows = time.monotonic() > quiet_until and len(answers) < len(tasks)
            if shows and sys.stderr and sys.stderr.isatty():
                progress = f"{label} {len(answers) / len(tasks):4.0%}"
                print(f"\r{progress}", end="", file=sys.stderr, flush=True)
    finally:
        waiting.clear()
        if progress:
            print(f"\r{' ' * len(progress)}\r", end="", file=sys.stderr, flush=True)
    for worker in workers:
        worker.join()
    return [answers[place] for place in range(len(tasks))]
