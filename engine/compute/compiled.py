"""The one set of flags that every compiled function shares.

Without `fastmath` and NumPy's error model no loop over pairs vectorises. `fastmath` also lets the
compiler assume that numbers are finite, so look for NaN outside a kernel, never inside.
"""

from collections.abc import Callable
from contextlib import AbstractContextManager
from typing import Any, TypeVar, cast

import numba
from numba.core import event

Function = TypeVar("Function", bound=Callable[..., Any])

_FLAGS: dict[str, Any] = {
    "nogil": True,
    "fastmath": True,
    "error_model": "numpy",
    "no_cfunc_wrapper": True,
}


def kernel(function: Function) -> Function:
    """Compile on first use and keep the result on disk. Other threads run while it does."""
    return cast(Function, numba.njit(cache=True, **_FLAGS)(function))


def inlined(function: Function) -> Function:
    """Compile into each kernel that calls it, so that the loop around it still vectorises.

    It counts no references, which would cost more than its work: it cannot make or return arrays.
    """
    options = {"forceinline": True, "no_cpython_wrapper": True, "_nrt": False}
    return cast(Function, numba.njit(**options, **_FLAGS)(function))


def called_by_address(function: Callable[..., float]) -> Callable[..., int]:
    """For `crew`: from the types of its arguments to the address of its compiled code.

    Like an inlined function, it counts no references, and so cannot make arrays.
    """
    options = {"cache": True, "no_cpython_wrapper": True, "_nrt": False}
    dispatcher: Any = numba.njit(**options, **_FLAGS)(function)

    def address(*kinds: Any) -> int:
        dispatcher.compile(numba.float64(*kinds))
        compiled = dispatcher.overloads[kinds]
        return compiled.library.get_pointer_to_function(compiled.fndesc.llvm_func_name)

    return address


class _CompileListener(event.Listener):
    def __init__(self, callback: Callable[[], None]) -> None:
        self._callback = callback

    def on_start(self, event: event.Event) -> None:
        self._callback()

    def on_end(self, event: event.Event) -> None:
        pass


def on_compile(callback: Callable[[], None]) -> AbstractContextManager[object]:
    """Within the block, call back whenever a kernel is compiled rather than loaded from disk."""
    return event.install_listener("numba:compile", _CompileListener(callback))
