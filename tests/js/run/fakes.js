/** Runs without a server. On iteration t the cost is 1 / (t + 1), and every coordinate is t. */

import { Player } from "../../../assets/js/run/player.js";
import { element } from "../page.js";

export function sceneOf({ points = 3, iterations = 20, stride = 1 } = {}) {
  const data = {
    key: `${points} points`,
    points,
    features: ["height"],
    classes: [],
    annotations: [],
  };
  const phases = [{ first: 0, settings: {}, similarity: { kind: "distance", parameters: {} } }];
  return { data, dims: 2, iterations, stride, phases };
}

/** The packet with a scene's frames from `first` to `last`. */
export function packetOf(scene, first = 0, last = scene.iterations) {
  const frames = [];
  for (let t = first; t <= last; t += scene.stride) {
    const positions = new Float32Array(scene.data.points * scene.dims).fill(t);
    frames.push({ iteration: t, cost: 1 / (t + 1), normaliser: 1, positions });
  }
  const state = last === scene.iterations ? "done" : "running";
  return { state, scene, frames, next: last + 1 };
}

/** Gives any link's frames at once, or only up to `until`. A link may set points and iterations. */
export class FakeSource {
  followed = [];
  releases = 0;

  constructor({ answers = {}, until = Number.POSITIVE_INFINITY } = {}) {
    Object.assign(this, { answers, until });
  }

  async follow(run, demand) {
    this.followed.push({ link: run.link, ...demand });
    const values = [...new URLSearchParams(run.link)].map(([name, value]) => [name, Number(value)]);
    const scene = sceneOf(Object.fromEntries(values));
    run.receive(packetOf(scene, run.next, Math.min(this.until, scene.iterations)));
  }

  release() {
    this.releases += 1;
  }
}

/** A player that lives as long as a test. */
export function playerIn(test, source = new FakeSource()) {
  return new Player(element(), source, test.signal);
}
