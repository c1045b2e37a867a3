"""How kernels are compiled.

Kernels never allocate: NumPy hands them their memory. That lets Numba drop reference counting,
which cuts both run time and compile time.
"""

import functools
import gc
import os
import sys
import threading
from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
from numba.core import event
from numpy.typing import NDArray

from ...errors import M2Error
from .cache import CacheFiles, source_digest
from .threads import map_on_threads

Array = NDArray[Any]
Function = TypeVar("Function", bound=Callable[..., Any])

# In the hottest loops, an unsigned index spares Numba's test for a negative one.
unsigned = cast(Callable[[int], int], numba.uint64)

NONE = -1  # an index that points at nothing

_TESTED_NUMBAS = ("0.68",)
_IS_QUICK = (
    numba.__version__.rpartition(".")[0] in _TESTED_NUMBAS
    and os.environ.get("M2_METRIC_PLAIN_NUMBA") != "1"
    and not numba.config.DISABLE_JIT
)
if _IS_QUICK:
    from .quick_compile import EntryPointPipeline, Helper

# These only save time, so the scorer does without any that a later Numba no longer knows.
_KNOWN = dir(getattr(getattr(numba.njit(lambda: 0), "targetdescr", None), "options", None))
_OPTIONS: dict[str, Any] = {"error_model": "numpy"} | {
    name: value for name, value in [("_nrt", False), ("no_cfunc_wrapper", True)] if name in _KNOWN
}

# A fork waits for the compiler, whose own locks would stay held in the child for good.
_compiling = threading.Lock()
if hasattr(os, "register_at_fork"):
    os.register_at_fork(
        before=_compiling.acquire,
        after_in_parent=_compiling.release,
        after_in_child=_compiling.release,
    )


def compiled(function: Function) -> Function:
    """Compile a function that only other compiled functions call. Its `int`s have 64 bits."""
    options = _OPTIONS | ({"no_cpython_wrapper": True} if "no_cpython_wrapper" in _KNOWN else {})
    if _IS_QUICK:
        return cast(Function, Helper(function, options))
    wide = {name: numba.int64 for name, kind in function.__annotations__.items() if kind is int}
    wide.pop("return", None)
    return cast(Function, numba.njit(function, locals=wide, **options))


def entry_point(function: Function) -> Function:
    """Compile a function that Python calls, always with the same types. It releases the GIL."""
    kernel: Any = None

    def prepare(arguments: tuple[Any, ...]) -> None:
        nonlocal kernel
        with _compiling:
            kernel = kernel or _compile(function, tuple(map(numba.typeof, arguments)))

    @functools.wraps(function)
    def call(*arguments: Any) -> Any:
        if kernel is None:
            map_on_threads(prepare, [arguments], "compiling")  # LLVM would ignore Ctrl-C.
        return kernel(*arguments)

    # Each Python and Numba has its own files, and so needs its own checksum.
    setup = f"{sys.implementation.cache_tag}_{numba.__version__}_{_IS_QUICK}"
    function.__qualname__ += f"_{source_digest()}_{setup}".replace(".", "_").replace("-", "_")
    return cast(Function, call)


def _compile(function: Callable[..., Any], types: tuple[Any, ...]) -> Any:
    if numba.config.DISABLE_JIT:
        raise M2Error("the scorer cannot run uncompiled: unset NUMBA_DISABLE_JIT")
    options = {"nogil": True, **_OPTIONS}
    if _IS_QUICK:
        options["pipeline_class"] = EntryPointPipeline
    try:
        kernel = numba.njit(function, cache=True, **options)
        files = CacheFiles(kernel.stats.cache_path, function.__qualname__)
        files.discard_if_damaged()
        _load_or_compile(kernel, types)
        if kernel.stats.cache_misses:
            files.seal()
    except (RuntimeError, OSError):  # No folder is writable, or the disk is full.
        kernel = numba.njit(function, **options)
        _load_or_compile(kernel, types)
    return kernel


def _load_or_compile(kernel: Any, types: tuple[Any, ...]) -> None:
    collects = gc.isenabled()
    gc.disable()  # Searching the compiler's many objects would take a fifth of its time.
    try:
        with event.install_listener("numba:compile", _CompileNotice()):
            kernel.compile(types)
    finally:
        if collects:
            gc.enable()
    kernel.disable_compile()


class _CompileNotice(event.Listener):  # type: ignore[misc]
    shown = False

    def on_start(self, event: event.Event) -> None:
        if not _CompileNotice.shown and sys.stderr:
            _CompileNotice.shown = True
            print(
                "m2_metric: compiling for this machine, which takes some seconds", file=sys.stderr
            )

    def on_end(self, event: event.Event) -> None:
        pass
