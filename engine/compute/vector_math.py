"""Single-precision exp and log as plain arithmetic, for one number or for a vector.

A call to the C library would stop a loop from vectorising.
"""

from collections.abc import Callable
from typing import Any

import numpy as np
from llvmlite import ir
from numba import types

from .compiled import inlined
from .simd import instruction, where

Single = Any
"""A float32, or a vector of them. One float64 literal in a plain loop halves its vectors' width."""

ZERO, ONE = np.float32(0), np.float32(1)
_LN_2 = np.float32(np.log(2))
_LOG2_E = np.float32(1 / np.log(2))
_LOWEST_EXPONENT = np.float32(-69)
_EXP_SERIES = tuple((1 / np.cumprod([1, 1, 2, 3, 4, 5, 6])).astype(np.float32))
_ATANH_SERIES = tuple(np.array([2, 2 / 3, 2 / 5, 2 / 7], np.float32))

_MANTISSA_BITS, _EXPONENT_BIAS = 23, 127


@inlined
def exp(x: Single) -> Single:
    """eˣ = 2ⁿ·eʳ with |r| ≤ ½ ln 2, for x under 88. Under 10⁻³⁰ it is 0, and never subnormal."""
    bounded = max(x, _LOWEST_EXPONENT)
    n, power = _nearest_power_of_two(bounded * _LOG2_E)
    r = bounded - n * _LN_2
    c = _EXP_SERIES
    series = c[0] + r * (c[1] + r * (c[2] + r * (c[3] + r * (c[4] + r * (c[5] + r * c[6])))))
    return where(x > _LOWEST_EXPONENT, series * power, ZERO)


@inlined
def log(x: Single) -> Single:
    """ln x = n ln 2 + 2 atanh((m − 1) / (m + 1)), where x = 2ⁿ·m > 0 and √½ ≤ m < √2."""
    n, m = _exponent_and_mantissa(x)
    s = (m - ONE) / (m + ONE)
    t, c = s * s, _ATANH_SERIES
    return n * _LN_2 + s * (c[0] + t * (c[1] + t * (c[2] + t * c[3])))


@inlined
def student(r: Single, a: float, boost: float) -> tuple[Single, Single]:
    """1 / r and t-SNE's kernel w = r⁻ᵃ, times e^boost unless a = 1. Here r = 1 + d² / a."""
    inverse = ONE / r
    if a == 1:
        return inverse, inverse
    return inverse, exp(min(np.float32(boost) - np.float32(a) * log(r), ONE))


def _on_bit_patterns(build: Callable[..., Any]) -> Any:
    """An instruction from one float32, or vector, to two.

    `build` gets LLVM's builder, the value, and a maker of int32 constants of the same width.
    """

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        shape = values[0].type

        def integer(number: int) -> Any:
            one = ir.IntType(32)(number)
            return (
                ir.VectorType(one.type, shape.count)([one] * shape.count)
                if isinstance(shape, ir.VectorType)
                else one
            )

        return context.make_tuple(builder, signature.return_type, build(builder, *values, integer))

    def typing(_: Any, x: Any) -> Any:
        kind = types.float32 if isinstance(x, types.Number) else x
        return types.UniTuple(kind, 2)(kind), emit

    return instruction(typing)


@_on_bit_patterns
def _nearest_power_of_two(builder: Any, x: Any, integer: Any) -> Any:
    """n, the whole number nearest x, and 2ⁿ."""
    # Truncating x + 127½ rounds it, and leaves the exponent as a float32 stores it.
    offset = builder.bitcast(integer(_bits(_EXPONENT_BIAS + 0.5)), x.type)
    biased = builder.fptosi(builder.fadd(x, offset), integer(0).type)
    n = builder.sitofp(builder.sub(biased, integer(_EXPONENT_BIAS)), x.type)
    return n, builder.bitcast(builder.shl(biased, integer(_MANTISSA_BITS)), x.type)


@_on_bit_patterns
def _exponent_and_mantissa(builder: Any, x: Any, integer: Any) -> Any:
    """n and m such that x = 2ⁿ·m and √½ ≤ m < √2."""
    pattern = builder.bitcast(x, integer(0).type)
    n = builder.ashr(builder.sub(pattern, integer(_bits(0.5**0.5))), integer(_MANTISSA_BITS))
    m = builder.sub(pattern, builder.shl(n, integer(_MANTISSA_BITS)))
    return builder.sitofp(n, x.type), builder.bitcast(m, x.type)


def _bits(number: float) -> int:
    return int(np.float32(number).view(np.int32))
