"""Kernels shared among threads that hand work over in a microsecond.

A step of descent is a few short kernels in a row. Through `parallel_map`, each would wait for a
thread to wake and for Python's lock, which can take longer than the kernel. Here the helpers stay
in compiled code and watch a board of jobs. They go back to the pool when it has been empty a while.
"""

import hashlib
import math
import sys
import threading
from collections.abc import Callable
from functools import partial
from typing import Any
from weakref import WeakSet

import numba
import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils

from ..arrays import IndexArray
from .compiled import called_by_address, kernel
from .simd import element_address, instruction
from .threads import in_pool, spare_threads

_MAX_JOBS, _MAX_PIECES = 4, 512
_IDLE_LOOKS = 500
"""How often a helper looks at an empty board before it leaves: about half a millisecond."""

# A job is a row of the board: counts of its pieces, the addresses of its code, how many pieces
# were given to helpers and kept by the owner, then its arguments and each piece's result.
_UNTAKEN, _UNFINISHED, _FAILED, _WANTS_HELP, _COUNT, _PIECES, _KERNEL, _CALLER = range(8)
_GIVEN, _KEPT, _ARGUMENTS, _RESULTS = 8, 9, 10, 128
_HELPER = -1


class SharedKernel:
    """Decorates `work(first, last, *arguments) -> float`, which does some rows of a job.

    It writes only to those rows' part of any array, and makes no arrays. Work is cut by its size
    and the results are added in one order, so it does not matter which thread takes which piece.
    """

    def __init__(self, work: Callable[..., float]) -> None:
        self._compile = called_by_address(work)
        self._addresses: dict[int, int] = {}

    def __call__(self, count: int, most_rows: float, *arguments: Any) -> float:
        """Work on `count` rows, about `most_rows` at a time, and give the sum of the results."""
        return self.start(count, most_rows, *arguments).finish()

    def start(self, count: int, most_rows: float, *arguments: Any) -> "Job":
        """The same for a `with` block, during which the helpers get on with it."""
        if len(_local.crew.held) == _MAX_JOBS:
            # Ctrl-C can leave a job that nobody will finish, and so in time fill a board.
            _local.crew = _Crew()
        crew = _local.crew
        slot = len(crew.held)
        kinds = _write_arguments(crew.rows[slot], arguments)
        if kinds not in self._addresses:
            self._addresses[kinds] = self._compile(types.int64, types.int64, *_types(arguments))
        pieces, spare = min(math.ceil(count / most_rows), count, _MAX_PIECES), spare_threads()
        job = Job(crew, slot)
        try:
            crew.held.append(arguments)
            _post(crew.board, slot, self._addresses[kinds], count, pieces, spare)
            if spare and pieces > 1:
                crew.call_up(min(spare, pieces - 1))
        except BaseException:
            job.finish()
            raise
        return job


class Job:
    """Work under way. Leaving its `with` block finishes it, and sets `total`."""

    def __init__(self, crew: "_Crew", slot: int) -> None:
        self._crew, self._slot, self.total = crew, slot, 0.0

    def __enter__(self) -> "Job":
        return self

    def __exit__(self, *_: object) -> None:
        self.finish()

    def finish(self) -> float:
        """Arguments are let go only once their job is done, even one that Ctrl-C left behind."""
        held, failed = self._crew.held, 0
        while len(held) > self._slot:
            self.total, failed = _work(self._crew.board, len(held) - 1)
            held.pop()
        if failed:
            raise RuntimeError("A shared kernel failed.")
        return self.total


class _Crew:
    """One thread's board, and those who help it."""

    def __init__(self) -> None:
        self.board = np.zeros((_MAX_JOBS, _RESULTS + _MAX_PIECES), np.int64)
        self.rows = list(self.board)
        self.held: list[tuple[Any, ...]] = []
        """The arguments of each unfinished job, which must outlive it."""
        self.helpers: WeakSet[Callable[[], None]] = WeakSet()
        """Those that the pool still holds. Asking a future takes a lock, which Ctrl-C can jam."""

    def call_up(self, wanted: int) -> None:
        """Replace any helpers that have gone back to the pool."""
        for _ in range(wanted - len(self.helpers)):
            self.helpers.add(helper := partial(self._help))
            in_pool(helper)

    def _help(self) -> None:
        _work(self.board, _HELPER)


class _Local(threading.local):
    def __init__(self) -> None:
        self.crew = _Crew()


_local = _Local()


def _types(arguments: tuple[Any, ...]) -> list[Any]:
    return [numba.typeof(argument) for argument in arguments]


@kernel
def _write_arguments(job: IndexArray, arguments: tuple[Any, ...]) -> int:
    return _store_call(job, arguments)


@kernel
def _post(board: IndexArray, slot: int, address: int, count: int, pieces: int, spare: int) -> None:
    board[slot, _KERNEL], board[slot, _COUNT], board[slot, _PIECES] = address, count, pieces
    board[slot, _UNFINISHED], board[slot, _FAILED], board[0, _WANTS_HELP] = pieces, 0, spare
    board[slot, _GIVEN] = board[slot, _KEPT] = 0
    _swap(board, (slot, _UNTAKEN), pieces)


@kernel
def _work(board: IndexArray, awaited: int) -> tuple[float, int]:
    """Take pieces until the awaited job is done, or a helper is idle.

    All take from the newest job, which is the one awaited first. Helpers take its first piece and
    the owner its last, so each core meets much the same rows at every step, and finds them cached.
    """
    idle, is_helper = 0, awaited == _HELPER
    while is_helper or _read(board, (awaited, _UNFINISHED)):
        if is_helper and (idle > _IDLE_LOOKS or not _read(board, (0, _WANTS_HELP))):
            return 0.0, 0
        slot = -1
        for job in range(_MAX_JOBS):
            if _read(board, (job, _UNTAKEN)) > 0:
                slot = job
        # The job cannot end while this thread holds a piece, so only then is it safe to read.
        untaken = _add(board, (slot, _UNTAKEN), -1) if slot >= 0 else 0
        if untaken > 0:
            count, pieces = board[slot, _COUNT], board[slot, _PIECES]
            turn = _add(board, (slot, _GIVEN if is_helper else _KEPT), 1)
            piece = turn if is_helper else pieces - 1 - turn
            if _call(board, slot, piece, count * piece // pieces, count * (piece + 1) // pieces):
                board[slot, _FAILED] = 1
            _add(board, (slot, _UNFINISHED), -1)
            idle = 0
        else:
            _give_way()
            idle += 1
    total = 0.0
    for piece in range(board[awaited, _PIECES]):
        total += _as_float(board[awaited, _RESULTS + piece])
    return total, board[awaited, _FAILED]


_WORD, _STATUS = ir.IntType(64), ir.IntType(32)
_CALLER_TYPE = ir.FunctionType(_STATUS, [_WORD.as_pointer(), _WORD, _WORD, _WORD])


@instruction
def _store_call(_: Any, job: Any, arguments: Any) -> Any:
    """Put the arguments in a job, with a function that passes them on. Gives their types' hash."""
    kinds = (types.int64, types.int64, *arguments)

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        packed = values[1].type
        assert context.get_abi_sizeof(packed) <= 8 * (_RESULTS - _ARGUMENTS)

        def field(builder: Any, row: Any, column: Any, kind: Any) -> Any:
            return builder.bitcast(builder.gep(row, [column]), kind.as_pointer())

        caller = ir.Function(builder.module, _CALLER_TYPE, f"{builder.function.name}.caller")
        inside = ir.IRBuilder(caller.append_basic_block())
        row, piece, *span = caller.args
        kernel_type = context.call_conv.get_function_type(types.float64, kinds)
        work = inside.load(field(inside, row, _WORD(_KERNEL), kernel_type.as_pointer()))
        stored = inside.load(field(inside, row, _WORD(_ARGUMENTS), packed))
        rest = cgutils.unpack_tuple(inside, stored)
        status, result = context.call_conv.call_function(
            inside, work, types.float64, kinds, [*span, *rest]
        )
        inside.store(result, field(inside, row, inside.add(piece, _WORD(_RESULTS)), result.type))
        inside.ret(inside.zext(status.is_error, _STATUS))

        row = context.make_array(job)(context, builder, values[0]).data
        builder.store(values[1], field(builder, row, _WORD(_ARGUMENTS), packed))
        builder.store(caller, field(builder, row, _WORD(_CALLER), caller.type))
        return _WORD(int(hashlib.sha256(str(kinds).encode()).hexdigest()[:15], 16))

    return types.int64(job, arguments), emit


@instruction
def _call(_: Any, board: Any, slot: Any, piece: Any, first: Any, last: Any) -> Any:
    """Do one piece of a job and keep its result. Gives whether it failed."""

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        table = context.make_array(board)(context, builder, values[0]).data
        row = builder.gep(table, [builder.mul(values[1], _WORD(_RESULTS + _MAX_PIECES))])
        address = builder.load(builder.gep(row, [_WORD(_CALLER)]))
        return builder.call(
            builder.inttoptr(address, _CALLER_TYPE.as_pointer()), [row, *values[2:]]
        )

    return types.int32(board, *[types.int64] * 4), emit


def _atomic(operation: str) -> Any:
    """An instruction that changes one element in a single step, and gives what it held before."""

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        address = element_address(context, builder, signature.args, values, 1)
        return builder.atomic_rmw(operation, address, values[2], "acq_rel")

    def change(_: Any, array: Any, index: Any, value: Any) -> Any:
        return types.int64(array, index, types.int64), emit

    return instruction(change)


_add, _swap = _atomic("add"), _atomic("xchg")


@instruction
def _read(_: Any, array: Any, index: Any) -> Any:
    """An element that other threads change. What they wrote before it can be read after it."""
    return types.int64(
        array, index
    ), lambda context, builder, signature, values: builder.load_atomic(
        element_address(context, builder, signature.args, values, 1), "acquire", 8
    )


@instruction
def _as_float(_: Any, word: Any) -> Any:
    return types.float64(word), lambda _, builder, __, values: builder.bitcast(
        values[0], ir.DoubleType()
    )


@instruction
def _give_way(_: Any) -> Any:
    """Let any other thread that wants this core have it."""
    name = "SwitchToThread" if sys.platform == "win32" else "sched_yield"

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        kind = ir.FunctionType(_STATUS, [])
        return builder.call(cgutils.get_or_insert_function(builder.module, kind, name), [])

    return types.int32(), emit
