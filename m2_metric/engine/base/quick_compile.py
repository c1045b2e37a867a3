"""Halve the time of the first run, by skipping work that these kernels do not need.

This is the one module that builds on Numba's private classes. It is used only with the versions of
Numba that it was tested on, and changes nothing outside its own classes.
"""

from types import SimpleNamespace
from typing import Any

import numba
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import Compiler
from numba.core.registry import CPUDispatcher


class Helper(CPUDispatcher):  # type: ignore[misc]
    """A function that only other compiled functions call.

    Numba would compile it again for each integer width and constant that it is called with, and
    optimize and load each copy, although only the one linked into an entry point ever runs. That
    would double the time of the first run.
    """

    def __init__(self, function: Any, options: dict[str, Any]) -> None:
        options = {"nopython": True, "no_cpython_wrapper": True, **options}
        super().__init__(function, targetoptions=options, pipeline_class=_HelperPipeline)

    def get_call_template(self, args: Any, kws: Any) -> Any:
        widened = (
            numba.int64 if isinstance(kind, numba.types.Integer) else numba.types.unliteral(kind)
            for kind in args
        )
        return super().get_call_template(tuple(widened), kws)


class _Pipeline(Compiler):  # type: ignore[misc]
    library_class: type

    def compile_extra(self, function: Any) -> Any:
        self.state.library = self.library_class(self.state.targetctx.codegen(), function.__name__)
        self.state.library.enable_object_caching()
        return super().compile_extra(function)


class _WholeProgramLibrary(JITCodeLibrary):  # type: ignore[misc]
    """Tells LLVM that nothing else calls the helpers, so that it may inline and specialize them."""

    def _optimize_final_module(self) -> None:
        for function in self._final_module.functions:
            if function.linkage.name == "linkonce_odr":
                function.linkage = "internal"
        super()._optimize_final_module()


class _LinkOnlyLibrary(JITCodeLibrary):  # type: ignore[misc]
    """Holds LLVM code for an entry point to link and optimize, and never loads it."""

    def _optimize_functions(self, module: Any) -> None:
        module.data_layout = self._final_module.data_layout

    def _optimize_final_module(self) -> None:
        pass

    def _finalize_final_module(self) -> None:
        self._finalized = True

    @property
    def codegen(self) -> Any:
        # With no loaded code, there is nowhere to store the function's Python environment.
        return SimpleNamespace(set_env=lambda *_: None) if self._finalized else self._codegen


class _EntryPointPipeline(_Pipeline):
    library_class = _WholeProgramLibrary


class _HelperPipeline(_Pipeline):
    library_class = _LinkOnlyLibrary


ENTRY_POINT_OPTIONS = {"pipeline_class": _EntryPointPipeline}
