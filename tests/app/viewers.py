"""A player without a browser: it asks a hub for a run, and reads the packets."""

import json
import secrets
import struct
import threading
import zlib

import numpy as np

from tsne_playground.app.jobs.hub import RunRequest
from tsne_playground.app.jobs.slices import read_frames
from tsne_playground.app.ui.player.delivery import Fetch, next_packet
from tsne_playground.app.web.packets import pack
from tsne_playground.engine.settings import MAX_ITERATIONS


def unpack(packet):
    (length,) = struct.unpack_from("<Q", packet)

    def revive(value):
        if "$array" not in value:
            return value
        return np.frombuffer(packet, value["$array"], value["length"], 8 + length + value["offset"])

    return json.loads(bytes(packet[8 : 8 + length]), object_hook=revive)


def inflate(compressed):
    return unpack(zlib.decompress(compressed))


def iterations_in(packet):
    pieces = packet.get("slices", [])
    return [int(number) for piece in pieces for number in inflate(piece)["numbers"][::5]]


class Viewer:
    """It wants the whole run unless it is given `until`."""

    def __init__(self, hub):
        self.hub, self.player, self.number = hub, secrets.token_hex(16), 0

    def ask(self, link, since=0, until=MAX_ITERATIONS):
        self.number += 1
        self.since, self.until, self.scene, self.raw = since, until, None, b""
        asked = {"link": link, "since": since, "until": until}
        request = RunRequest(player=self.player, number=self.number, **asked)
        self.job = threading.Thread(target=self.hub.serve, args=(request,), daemon=True)
        self.job.start()
        self.subscription = self.hub.find(self.player, self.number, timeout=10)
        return self

    @property
    def run(self):
        assert self.subscription.answered.wait(60)
        return self.subscription.run

    def fetch(self):
        """Fetch a packet, and note the exact frames and P that it stands for."""
        subscription = self.hub.find(self.player, self.number, timeout=0)
        fetch = Fetch(self.since, self.until, with_scene=not self.scene)
        self.packet = unpack(pack(next_packet(self.hub, subscription, fetch)))
        if "scene" in self.packet:
            self.scene = inflate(unpack(self.packet["scene"].tobytes())["scene"])
            for phase, exact in zip(self.scene["phases"], self.run.scene.phases, strict=True):
                phase["target"] = exact.target.ravel()
        if "slices" in self.packet:
            keys = self.run.keys[self.run.position_of(self.since) :][: len(self.packet["slices"])]
            raw = b"".join(map(self.hub.store.get, keys))
            sent = iterations_in(self.packet)
            assert read_frames(raw, self.run.spec)["iteration"].tolist() == sent
            self.raw, self.since = self.raw + raw, self.packet["next"]
        return self.packet["state"]

    def finish(self):
        while self.fetch() == "running" and self.since <= self.until:
            pass
        return self

    def wait_for_frames(self):
        while not self.raw:
            assert self.fetch() in ("running", "done")
        return self

    @property
    def frames(self):
        return read_frames(self.raw, self.run.spec)


def watch(hub, link):
    return Viewer(hub).ask(link).finish()
