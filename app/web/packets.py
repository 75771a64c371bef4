"""The binary format between server and player. `assets/js/lib/packet-format.js` reads it."""

import json
import struct
from collections.abc import Mapping

import numpy as np
from flask import Response

_ALIGNMENT = 8


def pack(content: Mapping[str, object]) -> bytes:
    """JSON in which NumPy arrays travel raw: its length, the JSON, then the arrays' bytes."""
    arrays = bytearray()

    def set_aside(value: np.ndarray | np.generic) -> object:
        if isinstance(value, np.generic):
            return value.item()
        pointer = {"$array": value.dtype.name, "offset": len(arrays), "length": value.size}
        arrays.extend(value.tobytes())
        arrays.extend(bytes(-len(arrays) % _ALIGNMENT))
        return pointer

    header = json.dumps(content, default=set_aside, allow_nan=False).encode()
    header += b" " * (-len(header) % _ALIGNMENT)
    return struct.pack("<Q", len(header)) + header + arrays


def packet_response(content: Mapping[str, object], is_compressed: bool = False) -> Response:
    """A packet that gzip cannot shrink gets a type of its own, so that it is sent as it is."""
    kind = "application/x-packet" if is_compressed else "application/octet-stream"
    return Response(pack(content), mimetype=kind, headers={"Cache-Control": "no-store"})
