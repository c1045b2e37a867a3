"""Shorten the first run, by skipping work that these kernels do not need.

This is the one module that builds on Numba's private classes. It is used only with the versions of
Numba that it was tested on, and the scorer is the same without it.
"""

import contextlib
from collections.abc import Iterator
from types import SimpleNamespace
from typing import Any

import llvmlite.binding as llvm
import numba
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import Compiler
from numba.core.registry import CPUDispatcher

# Kernels have no closures, array expressions or inlined overloads. Nor do they count references,
# so they can do without the `del` statements that legalizing adds.
_NEEDLESS_PASSES = ("InlineClosureLikes", "NopythonRewrites", "InlineOverloads", "IRLegalization")


class Helper(CPUDispatcher):  # type: ignore[misc]
    """A function that only other compiled functions call.

    Numba would compile it again for each integer width and constant that it is called with, and
    optimize and load each copy, although only the one linked into an entry point ever runs. That
    would double the time of the first run.
    """

    def __init__(self, function: Any, options: dict[str, Any]) -> None:
        options = {"nopython": True, **options}
        super().__init__(function, targetoptions=options, pipeline_class=_HelperPipeline)

    def get_call_template(self, args: Any, kws: Any) -> Any:
        widened = (
            numba.int64 if isinstance(kind, numba.types.Integer) else numba.types.unliteral(kind)
            for kind in args
        )
        return super().get_call_template(tuple(widened), kws)


class _Pipeline(Compiler):  # type: ignore[misc]
    library_class: type

    def define_pipelines(self) -> list[Any]:
        [pipeline] = super().define_pipelines()
        pipeline.passes = [
            own for own in pipeline.passes if own[0].__name__ not in _NEEDLESS_PASSES
        ]
        return [pipeline]

    def compile_extra(self, function: Any) -> Any:
        self.state.library = self.library_class(self.state.targetctx.codegen(), function.__name__)
        self.state.library.enable_object_caching()
        return super().compile_extra(function)


class _LinkOnlyLibrary(JITCodeLibrary):  # type: ignore[misc]
    """Holds LLVM code for an entry point to link and optimize, and never loads it."""

    def _optimize_functions(self, module: Any) -> None:
        module.data_layout = self._final_module.data_layout

    def finalize(self) -> None:
        self._finalized = True

    @property
    def codegen(self) -> Any:
        # With no loaded code, there is nowhere to store the function's Python environment.
        return SimpleNamespace(set_env=lambda *_: None) if self._finalized else self._codegen


class _WholeProgramLibrary(JITCodeLibrary):  # type: ignore[misc]
    """Links each helper once, and lets LLVM inline and specialize them all in one run."""

    def finalize(self) -> None:
        libraries = self._linking_libraries
        for library in libraries:  # It grows, with callees after their callers.
            if isinstance(library, _LinkOnlyLibrary):
                libraries += [own for own in library._linking_libraries if own not in libraries]
        super().finalize()

    def _optimize_functions(self, module: Any) -> None:
        module.data_layout = self._final_module.data_layout

    def _optimize_final_module(self) -> None:
        for function in self._final_module.functions:
            if function.linkage.name == "linkonce_odr":
                function.linkage = "internal"
        tuning = llvm.create_pipeline_tuning_options(speed_level=1)
        tuning.loop_unrolling = tuning.loop_interleaving = False
        tuning.loop_vectorization = True
        builder = llvm.create_pass_builder(self._codegen._tm, tuning)
        builder.getModulePassManager().run(self._final_module, builder)


class _HelperPipeline(_Pipeline):
    library_class = _LinkOnlyLibrary


class EntryPointPipeline(_Pipeline):
    library_class = _WholeProgramLibrary

    def compile_extra(self, function: Any) -> Any:
        with _operators_typed_once():
            return super().compile_extra(function)


@contextlib.contextmanager
def _operators_typed_once() -> Iterator[None]:
    """Numba tries every overload anew for each `a[i]` and `a + b`. This holds its compiler lock."""
    resolve, known = numba.types.Function.get_call_type, {}

    def remembered(function: Any, context: Any, args: Any, keywords: Any) -> Any:
        if keywords:
            return resolve(function, context, args, keywords)
        key = function, tuple(args)
        if key not in known:
            try:
                known[key] = resolve(function, context, args, keywords)
            except numba.TypingError as error:
                known[key] = error
        if isinstance(known[key], Exception):
            raise known[key].with_traceback(None)
        return known[key]

    numba.types.Function.get_call_type = remembered
    try:
        yield
    finally:
        del numba.types.Function.get_call_type
