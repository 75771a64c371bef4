"""SIMD vectors for kernels: several float32 numbers, one in each lane, worked on at once.

The compiler vectorises only long, plain loops. With vectors, a kernel over short rows, scattered
points or a tree reads like its formula and still fills the processor's vector registers.
Arithmetic and comparisons work lane by lane, and a lone number stands for itself in every lane.
"""

import ctypes
import math
import operator
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.codegen import get_host_cpu_features
from numba.extending import intrinsic, lower_builtin, models, register_model, type_callable

from ..arrays import Float32Array

Vector = Any
WIDTH = 8
REGISTER_LANES = 512 if "+avx512f" in get_host_cpu_features() else 128
"""How many numbers all of this processor's vector registers hold."""

_CACHE_LINE = 16
"""In float32 numbers."""
_FLOAT, _INT, _PAIR = ir.FloatType(), ir.IntType(32), ir.IntType(64)
_FAST = ("fast",)


class _VectorType(types.Type):
    def __init__(self, width: int, is_mask: bool = False) -> None:
        super().__init__(f"{'Mask' if is_mask else 'Vector'}{width}")
        self.width = width
        self.vector = ir.VectorType(ir.IntType(1) if is_mask else _FLOAT, width)


@register_model(_VectorType)
class _VectorModel(models.PrimitiveModel):
    def __init__(self, manager: Any, kind: _VectorType) -> None:
        super().__init__(manager, kind, kind.vector)


def aligned_zeros(*shape: int) -> Float32Array:
    """Zeros that start where no vector will straddle two lines of the cache."""
    room = np.zeros(math.prod(shape) + _CACHE_LINE, np.float32)
    start = -ctypes.addressof(ctypes.c_char.from_buffer(room.data)) // room.itemsize % _CACHE_LINE
    return room[start : start - _CACHE_LINE].reshape(shape)


def instruction(typing: Callable[..., Any]) -> Any:
    """A function for kernels only, from one that gives its signature and emits its LLVM code."""
    return intrinsic(typing)


def call_llvm(builder: Any, name: str, result: Any, *arguments: Any, fastmath: Any = _FAST) -> Any:
    signature = ir.FunctionType(result, [argument.type for argument in arguments])
    function = cgutils.get_or_insert_function(builder.module, signature, f"llvm.{name}")
    return builder.call(function, arguments, fastmath=fastmath)


def _shuffle(builder: Any, left: Any, right: Any, picks: Any) -> Any:
    return builder.shuffle_vector(left, right, ir.VectorType(_INT, len(picks))(list(picks)))


def _join(builder: Any, left: Any, right: Any) -> Any:
    return _shuffle(builder, left, right, range(2 * left.type.count))


def _as_vector(context: Any, builder: Any, value: Any, kind: Any, width: int) -> Any:
    if isinstance(kind, _VectorType):
        return value
    number = context.cast(builder, value, kind, types.float32)
    first = builder.insert_element(ir.VectorType(_FLOAT, width)(None), number, _INT(0))
    return _shuffle(builder, first, first, [0] * width)


def element_address(context: Any, builder: Any, kinds: Any, values: Any, length: int) -> Any:
    """Where `length` elements start, given (array, index). It obeys numba's bounds checking."""
    array = context.make_array(kinds[0])(context, builder, values[0])
    is_tuple = isinstance(kinds[1], types.BaseTuple)
    parts = cgutils.unpack_tuple(builder, values[1]) if is_tuple else [values[1]]
    index = [
        context.cast(builder, part, kind, types.intp)
        for part, kind in zip(parts, kinds[1] if is_tuple else [kinds[1]], strict=True)
    ]
    if context.enable_boundscheck:
        last = [*index[:-1], builder.add(index[-1], index[-1].type(length - 1))]
        for end in (index, last):
            cgutils.get_item_pointer(context, builder, kinds[0], array, end, boundscheck=True)
    return cgutils.get_item_pointer(context, builder, kinds[0], array, index)


def _is_float32(array: Any) -> bool:
    return array.dtype == types.float32 and array.layout == "C"


def vectors_of(width: int) -> tuple[Any, Any]:
    """`load(array, index)` and `fill(number)` for vectors of this width."""
    kind = _VectorType(width)

    def load(_: Any, array: Any, index: Any) -> Any:
        def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
            address = element_address(context, builder, signature.args, values, width)
            return builder.load(builder.bitcast(address, kind.vector.as_pointer()), align=4)

        return (kind(array, index), emit) if _is_float32(array) else None

    def fill(_: Any, number: Any) -> Any:
        return kind(number), lambda context, builder, _, values: _as_vector(
            context, builder, values[0], number, width
        )

    return instruction(load), instruction(fill)


load, fill = vectors_of(WIDTH)


@instruction
def store(_: Any, array: Any, index: Any, lanes: Any) -> Any:
    """Write a vector to the array, from `index` on."""

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> None:
        address = element_address(context, builder, signature.args, values, lanes.width)
        builder.store(values[2], builder.bitcast(address, lanes.vector.as_pointer()), align=4)

    return (types.void(array, index, lanes), emit) if _is_float32(array) else None


@instruction
def store_where(_: Any, mask: Any, array: Any, index: Any, lanes: Any) -> Any:
    """`store` the lanes where the comparison holds. Another thread may be writing the others."""

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> None:
        first = element_address(context, builder, signature.args[1:], values[1:], lanes.width)
        arguments = values[3], builder.bitcast(first, lanes.vector.as_pointer()), _INT(4), values[0]
        name = f"masked.store.v{lanes.width}f32.p0"
        call_llvm(builder, name, ir.VoidType(), *arguments, fastmath=())

    return (types.void(mask, array, index, lanes), emit) if _is_float32(array) else None


@instruction
def prefetch(_: Any, array: Any, element: Any) -> Any:
    """Start to bring an element into the cache. It is counted flat, and may lie past the end."""

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> None:
        data = context.make_array(array)(context, builder, values[0]).data
        address = builder.bitcast(builder.gep(data, [values[1]]), cgutils.voidptr_t)
        kind = ir.FunctionType(ir.VoidType(), [address.type, _INT, _INT, _INT])
        function = builder.module.declare_intrinsic("llvm.prefetch", [address.type], kind)
        builder.call(function, [address, _INT(0), _INT(3), _INT(1)])  # to read, to keep, as data

    return types.void(array, types.int64), emit


def _row_numbers(builder: Any, address: Any) -> Iterator[Any]:
    """A vector's worth of 32-bit numbers, read two at a time, as reads are what limits a gather."""
    pairs = builder.bitcast(address, _PAIR.as_pointer())
    for number in range(WIDTH // 2):
        pair = builder.load(builder.gep(pairs, [_INT(number)]), align=4)
        yield builder.and_(pair, _PAIR(2**32 - 1))
        yield builder.lshr(pair, _PAIR(32))


def _gather(columns: int) -> Any:
    """`gather(table, rows, first)`: the columns of table[rows[first : first + WIDTH]].

    In a flat table, a row is the run of elements that starts at its number.
    Each row takes one read. Rows are so placed that parting the columns never crosses the two
    halves of a register.
    """
    kind, row_type, half = _VectorType(WIDTH), ir.VectorType(_FLOAT, columns), WIDTH // 2

    def part(builder: Any, left: Any, right: Any, odd: int) -> Any:
        """The even or the odd lanes of two vectors, half by half."""
        picks = [side + k for side in (0, WIDTH) for k in range(odd, half, 2)]
        return _shuffle(builder, left, right, picks + [pick + half for pick in picks])

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        kinds = signature.args
        table = context.make_array(kinds[0])(context, builder, values[0])
        numbers = element_address(context, builder, kinds[1:], values[1:], WIDTH)
        rows = []
        for row in _row_numbers(builder, numbers):
            index = [row, row.type(0)][: kinds[0].ndim]
            if context.enable_boundscheck:
                last = [*index[:-1], builder.add(index[-1], row.type(columns - 1))]
                cgutils.get_item_pointer(context, builder, kinds[0], table, last, boundscheck=True)
            step = row_type if kinds[0].ndim == 2 else _FLOAT
            start = builder.gep(builder.bitcast(table.data, step.as_pointer()), [row])
            address = builder.bitcast(start, row_type.as_pointer())
            rows.append(builder.load(address, align=4))
        while rows[0].type.count < half:
            rows = [_join(builder, *pair) for pair in zip(rows[::2], rows[1::2], strict=True)]
        vectors = [_join(builder, rows[k], rows[k + columns]) for k in range(columns)]
        for _ in range(columns // 2):
            pairs = list(zip(vectors[::2], vectors[1::2], strict=True))
            vectors = [part(builder, *pair, odd) for odd in (0, 1) for pair in pairs]
        return context.make_tuple(builder, signature.return_type, vectors)

    def gather(_: Any, table: Any, rows: Any, first: Any) -> Any:
        fits = _is_float32(table) and rows.dtype.bitwidth == _INT.width
        return (types.UniTuple(kind, columns)(table, rows, first), emit) if fits else None

    return instruction(gather)


gather_pairs, gather_fours = _gather(2), _gather(4)


@instruction
def lane_numbers(_: Any) -> Any:
    """0, 1, 2, …"""
    kind = _VectorType(WIDTH)
    return kind(), lambda *_: kind.vector([float(lane) for lane in range(WIDTH)])


@instruction
def lane(_: Any, lanes: Any, number: Any) -> Any:
    """The value in one lane."""
    return types.float32(lanes, number), lambda _, builder, __, values: builder.extract_element(
        *values
    )


@instruction
def total(_: Any, lanes: Any) -> Any:
    """The sum of the lanes."""
    name = f"vector.reduce.fadd.v{lanes.width}f32"
    return types.float32(lanes), lambda _, builder, __, values: call_llvm(
        builder, name, _FLOAT, _FLOAT(0), values[0]
    )


@instruction
def bits(_: Any, mask: Any) -> Any:
    """A comparison's results as one number, lane 0 in its lowest bit: 0 if it held nowhere."""

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return builder.zext(builder.bitcast(values[0], ir.IntType(mask.width)), ir.IntType(64))

    return types.int64(mask), emit


@instruction
def lowest_bit(_: Any, number: Any) -> Any:
    """The first lane that `bits` found."""
    return number(number), lambda _, builder, __, values: builder.cttz(values[0], cgutils.true_bit)


@instruction
def where(_: Any, mask: Any, chosen: Any, otherwise: Any) -> Any:
    """`chosen` where the comparison holds, for a vector or for one float32."""
    kind = _VectorType(mask.width) if isinstance(mask, _VectorType) else types.float32

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        if isinstance(mask, _VectorType):
            pairs = zip(values[1:], signature.args[1:], strict=True)
            values = [values[0], *(_as_vector(context, builder, *v, mask.width) for v in pairs)]
        return builder.select(*values)

    return kind(mask, chosen, otherwise), emit


def _define(symbol: Any, build: Callable[..., Any], is_comparison: bool = False) -> None:
    """Make a Python operator or built-in of two arguments work on vectors."""

    @type_callable(symbol)
    def result_type(_: Any) -> Any:
        def typer(left: Any, right: Any) -> Any:
            widths = [kind.width for kind in (left, right) if isinstance(kind, _VectorType)]
            return _VectorType(widths[0], is_comparison) if widths else None

        return typer

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        width = signature.return_type.width
        pairs = zip(values, signature.args, strict=True)
        return build(builder, *(_as_vector(context, builder, *pair, width) for pair in pairs))

    for kinds in (
        (_VectorType, _VectorType),
        (_VectorType, types.Number),
        (types.Number, _VectorType),
    ):
        lower_builtin(symbol, *kinds)(emit)


def _arithmetic(name: str) -> Callable[..., Any]:
    return lambda builder, left, right: getattr(builder, name)(left, right, flags=_FAST)


def _comparison(sign: str) -> Callable[..., Any]:
    return lambda builder, left, right: builder.fcmp_ordered(sign, left, right, flags=_FAST)


def _extreme(sign: str) -> Callable[..., Any]:
    return lambda builder, *pair: builder.select(_comparison(sign)(builder, *pair), *pair)


for _name in ("add", "sub", "mul"):
    _define(getattr(operator, _name), _arithmetic(f"f{_name}"))
    _define(getattr(operator, f"i{_name}"), _arithmetic(f"f{_name}"))
# Left to itself, the compiler swaps a division for an estimate and its refinement, which is slower.
_define(operator.truediv, lambda builder, left, right: builder.fdiv(left, right, flags=("nnan",)))
_define(operator.lt, _comparison("<"), is_comparison=True)
_define(operator.gt, _comparison(">"), is_comparison=True)
_define(min, _extreme("<"))
_define(max, _extreme(">"))
