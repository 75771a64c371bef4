"""A player without a browser: it asks a hub for a run, and reads the packets."""

import json
import secrets
import struct
import threading

import numpy as np

from tsne_playground.app.jobs.hub import RunRequest
from tsne_playground.app.ui.player.delivery import next_packet
from tsne_playground.app.web.packets import pack


def unpack(packet):
    (length,) = struct.unpack_from("<Q", packet)

    def revive(value):
        if "$array" not in value:
            return value
        return np.frombuffer(packet, value["$array"], value["length"], 8 + length + value["offset"])

    return json.loads(packet[8 : 8 + length], object_hook=revive)


def read_frames(raw, scene):
    numbers = [(name, "<f8") for name in ("iteration", "cost", "normaliser")]
    shape = (scene["data"]["points"], scene["dims"])
    return np.frombuffer(raw, [*numbers, ("positions", "<f4", shape)])


class Viewer:
    def __init__(self, hub):
        self.hub, self.player, self.number = hub, secrets.token_hex(16), 0

    def ask(self, link):
        self.number += 1
        self.since, self.scene, self.raw = 0, None, b""
        request = RunRequest(player=self.player, number=self.number, link=link)
        self.job = threading.Thread(target=self.hub.serve, args=(request,), daemon=True)
        self.job.start()
        self.subscription = self.hub.find(self.player, self.number, timeout=10)
        return self

    def fetch(self):
        subscription = self.hub.find(self.player, self.number, timeout=0)
        self.packet = unpack(pack(next_packet(self.hub, subscription, self.since, not self.scene)))
        self.hub.store.close()  # as at the end of a request
        if "frames" in self.packet:
            self.scene = self.scene or self.packet["scene"]
            self.raw += self.packet["frames"].tobytes()
            self.since = self.packet["next"]
        return self.packet["state"]

    def finish(self):
        while self.fetch() == "running":
            pass
        return self

    def wait_for_frames(self):
        while not self.raw:
            assert self.fetch() in ("running", "done")
        return self

    @property
    def frames(self):
        return read_frames(self.raw, self.scene)


def watch(hub, link):
    return Viewer(hub).ask(link).finish()
