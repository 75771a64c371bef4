"""Reading an exported HTML file back, with none of the product's own decoding."""

import base64
import json
import re
import struct
import zlib
from html import unescape
from types import SimpleNamespace

import numpy as np


def unpack(packet):
    packet = bytes(packet)
    (length,) = struct.unpack_from("<Q", packet)

    def arrays(found):
        if "$array" not in found:
            return found
        return np.frombuffer(packet, found["$array"], found["length"], 8 + length + found["offset"])

    return json.loads(packet[8 : 8 + length], object_hook=arrays)


def opened(page):
    """A file's data, each run with its scene and frames; and `text`, all that it spells."""
    packet = base64.b64decode(re.search('<script id="runs"[^>]*>([^<]*)', page)[1])
    held, texts = unpack(packet), [page, packet.decode("latin-1")]
    for run in held["runs"]:
        scene = zlib.decompress(unpack(run["scene"])["scene"])
        texts.append(scene.decode("latin-1"))
        run["scene"] = unpack(scene)
        run["frames"] = [frame for piece in run["slices"] for frame in _frames(piece)]
    texts[0] = page.replace(base64.b64encode(packet).decode(), "")
    return SimpleNamespace(**held, text="\n".join(texts))


def page_in(output):
    """The file within a notebook's HTML output."""
    return unescape(re.search("srcdoc='([^']*)'", output)[1])


def _frames(piece):
    content = unpack(zlib.decompress(piece))
    numbers = content["numbers"].reshape(-1, 5)
    low, high = content["moves"].reshape(2, len(numbers), -1).astype(int)
    zigzag = low + 256 * high
    levels = np.cumsum(np.where(zigzag % 2, -(zigzag + 1) // 2, zigzag // 2), axis=0)
    for (iteration, cost, _, origin, step), row in zip(numbers, levels, strict=True):
        yield SimpleNamespace(iteration=int(iteration), cost=cost, positions=origin + step * row)
