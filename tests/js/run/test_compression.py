"""The browser reads what the server compresses."""

import numpy as np
import pytest

from tests.js.node import call
from tsne_playground.app.ui.player.compression import compress_frames, compress_scene
from tsne_playground.app.web.packets import pack

READ = """async (bytes) => {
    const { readPacket } = await load("lib/packet-format.js");
    const { decompress } = await load("run/compression.js");
    const { detail, ...first } = readPacket(Uint8Array.from(bytes).buffer);
    const { scene, frames } = await decompress(first, null);
    const targets = () => scene.phases.map(({ target }) => [...target]);
    const rough = targets();
    await decompress({ detail }, scene);
    const plain = frames.map((frame) => ({ ...frame, positions: [...frame.positions] }));
    return { frames: plain, rough, exact: targets() };
}"""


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

    read = call(READ, list(pack({"scene": scene, "detail": detail, "slices": [piece]})))
    for sent, received in zip(frames, read["frames"], strict=True):
        assert [received[name] for name, _ in numbers] == [sent[name] for name, _ in numbers]
        error = np.abs(received["positions"] - sent["positions"].ravel()).max()
        assert error <= np.ptp(sent["positions"]) / 32_000
    for table, rough, exact in zip(tables, read["rough"], read["exact"], strict=True):
        assert rough == pytest.approx(table.ravel(), rel=0.01)
        assert exact == table.ravel().tolist()
