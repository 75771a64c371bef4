"""The browser reads what the server compresses."""

import base64
import json
import shutil
import subprocess
from pathlib import Path

import numpy as np
import pytest

from tsne_playground.app.ui.player.compression import compress_frames, compress_scene
from tsne_playground.app.web.packets import pack

SCRIPT = """
import { readFileSync } from "node:fs";
import "../page.js";
const { readPacket } = await import("../../../assets/js/lib/packets.js");
const { decompress } = await import("../../../assets/js/run/compression.js");
const bytes = new Uint8Array(Buffer.from(readFileSync(0, "utf8"), "base64"));
const { detail, ...first } = readPacket(bytes.buffer);
const { scene, frames } = await decompress(first, null);
const targets = () => scene.phases.map(({ target }) => [...target]);
const rough = targets();
await decompress({ detail }, scene);
const plain = frames.map((frame) => ({ ...frame, positions: [...frame.positions] }));
console.log(JSON.stringify({ frames: plain, rough, exact: targets() }));
"""


def in_browser(packet):
    command = [shutil.which("node") or "node", "--input-type=module", "--eval", SCRIPT]
    given = base64.b64encode(pack(packet))
    return json.loads(subprocess.check_output(command, input=given, cwd=Path(__file__).parent))


def test_positions_are_close_and_all_else_is_exact():
    rng = np.random.default_rng(0)
    numbers = [(name, "<f8") for name in ("iteration", "cost", "normaliser")]
    frames = np.zeros(6, [*numbers, ("positions", "<f4", (50, 3))])
    frames["iteration"], frames["cost"], frames["normaliser"] = range(6), *rng.random((2, 6))
    scales = np.array([1e-30, 1e-4, 0, 1, 1e5, 1e30])
    frames["positions"] = rng.normal(size=(6, 50, 3)) * scales[:, None, None]
    skewed = (rng.normal(size=(7, 7)) ** 9).astype(np.float32)
    tables = [skewed, skewed + skewed.T]
    parts = compress_scene({"sample": [0] * 7, "phases": [{"target": table} for table in tables]})
    scene, detail, piece = (np.frombuffer(p, np.uint8) for p in (*parts, compress_frames(frames)))

    read = in_browser({"scene": scene, "detail": detail, "slices": [piece]})
    for sent, received in zip(frames, read["frames"], strict=True):
        assert [received[name] for name, _ in numbers] == [sent[name] for name, _ in numbers]
        error = np.abs(received["positions"] - sent["positions"].ravel()).max()
        assert error <= np.ptp(sent["positions"]) / 32_000
    for table, rough, exact in zip(tables, read["rough"], read["exact"], strict=True):
        assert rough == pytest.approx(table.ravel(), rel=0.01)
        assert exact == table.ravel().tolist()
