"""Frames and scenes, made small for the wire. `assets/js/run/compression.js` reads them."""

import zlib
from typing import Any

import numpy as np

from ...web.packets import pack

POSITION_BITS = 14
"""A sixteenth of a pixel on a map a thousand wide."""


def compress_frames(frames: np.ndarray) -> bytes:
    """Frames whose positions are rounded to a grid over each frame's extent. The rest is exact.

    Points move little from one frame to the next, so the differences have nearly empty high bytes.
    """
    positions = np.nan_to_num(frames["positions"]).reshape(len(frames), -1).astype(np.float64)
    low = positions.min(axis=1, keepdims=True)
    step = (positions.max(axis=1, keepdims=True) - low) / (2**POSITION_BITS - 1)
    levels = np.rint((positions - low) / np.where(step, step, 1)).astype("<i2")
    moves = np.diff(levels, axis=0, prepend=np.int16(0))
    zigzag = (moves << 1) ^ (moves >> 15)  # 0, −1, 1, −2… become 0, 1, 2, 3…
    numbers = [frames[name] for name in ("iteration", "cost", "normaliser")]
    content = {"numbers": np.column_stack([*numbers, low, step]), "moves": _byte_planes(zigzag)}
    return _deflated(content, zlib.Z_RLE)


def compress_scene(scene: dict[str, Any]) -> tuple[bytes, bytes]:
    """A scene with the upper half of each float in its samples of P; then the lower halves.

    The first is good to two digits, and lets the map move sooner. Together they are exact.
    """
    upper, lower = [], []
    for phase in scene["phases"]:
        table = phase["target"]
        is_symmetric = np.array_equal(table, table.T)
        values = table[np.tri(len(table), dtype=bool)] if is_symmetric else table
        planes = _byte_planes(values.astype("<f4"))
        upper.append({"isSymmetric": is_symmetric, "planes": planes[2:]})
        lower.append({"isSymmetric": is_symmetric, "planes": planes[:2]})
    bare = scene | {"phases": [phase | {"target": None} for phase in scene["phases"]]}
    parts = {
        "scene": np.frombuffer(_deflated(bare, zlib.Z_DEFAULT_STRATEGY), np.uint8),
        "targets": np.frombuffer(_deflated({"halves": upper}, zlib.Z_RLE), np.uint8),
    }
    return pack(parts), _deflated({"halves": lower}, zlib.Z_RLE)


def _byte_planes(values: np.ndarray) -> np.ndarray:
    """A row for the lowest byte of every value, a row for the next, and so on."""
    return values.ravel().view(np.uint8).reshape(-1, values.itemsize).T


def _deflated(content: dict[str, Any], strategy: int) -> bytes:
    compressor = zlib.compressobj(level=1, strategy=strategy)
    return compressor.compress(pack(content)) + compressor.flush()
