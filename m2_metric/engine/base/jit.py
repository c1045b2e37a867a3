"""How kernels are compiled and cached.

Kernels never allocate: NumPy hands them their memory. That lets Numba drop reference counting,
which cuts both run time and compile time.
"""

import contextlib
import functools
import hashlib
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from numba.core import event
from numpy.typing import NDArray

from .numba_internals import EntryPointPipeline, Helper, QuickCache

Array = NDArray[Any]
Function = TypeVar("Function", bound=Callable[..., Any])

# In the hottest loops, an unsigned index spares Numba's test for a negative one.
unsigned = cast(Callable[[int], int], numba.uint64)

NONE = -1  # an index that points at nothing

_OPTIONS = {"_nrt": False, "no_cfunc_wrapper": True, "error_model": "numpy"}


class OutOfCapacityError(Exception):
    """A kernel filled one of its arrays. The caller tries again with larger ones."""


def compiled(function: Function) -> Function:
    """Compile a function that only other compiled functions call."""
    return cast(Function, Helper(function, _OPTIONS))


def entry_point(function: Function) -> Function:
    """Compile a function that Python calls: it releases the GIL and is cached on disk."""
    # Numba checks only the entry point's own file for changes, so the cache's name covers the rest.
    function.__qualname__ += f"_{_source_digest()}"
    kernel = numba.njit(function, nogil=True, pipeline_class=EntryPointPipeline, **_OPTIONS)
    with contextlib.suppress(RuntimeError):  # No folder is writable: compile in each process.
        kernel._cache = QuickCache(function)

    @functools.wraps(function)
    def call(*arguments: Any) -> Any:
        if kernel.overloads:
            return kernel(*arguments)
        with event.install_listener("numba:compile", _CompileNotice()):
            return kernel(*arguments)

    return cast(Function, call)


@functools.cache
def _source_digest() -> str:
    here = Path(__file__)
    engine = here.parents[1] if here.parent.name == "base" else here.parent  # flat, on the Hub
    sources = b"".join(path.read_bytes() for path in sorted(engine.rglob("*.py")))
    return hashlib.sha256(sources).hexdigest()[:12]


class _CompileNotice(event.Listener):  # type: ignore[misc]
    shown = False

    def on_start(self, event: event.Event) -> None:
        if not _CompileNotice.shown:
            _CompileNotice.shown = True
            print(
                "m2_metric: compiling for this machine, which takes some seconds", file=sys.stderr
            )

    def on_end(self, event: event.Event) -> None:
        pass
