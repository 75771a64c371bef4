/** All that is known of the point in focus, on the frame on show. */

/** @import { Player } from "./player.js" */

import { derived, live, watch } from "../lib/live.js";
import { forcesOn } from "../maths/forces.js";
import { best, judgeNeighbours, neighbourCount } from "../maths/neighbours.js";
import { similarities } from "../maths/similarity.js";

const MAX_RANKED = 20;

/**
 * @typedef {object} Facts what the server says of a point, and what follows from that alone
 * @property {number} index
 * @property {import("./types.js").Phase} phase
 * @property {Float64Array} row its row of P, or of what stands for P
 * @property {number[]} ranked its strongest neighbours in that row, best first
 * @property {Int32Array} everyone
 * @property {Float64Array | null} sigma
 * @property {number | null} perplexity
 * @property {{ name: string, value: number, high: boolean }[]} features
 */

export class Inspection {
  #fetched = live({ facts: /** @type {Facts | null} */ (null) });
  #player;

  /**
   * @param {Player} player
   * @param {AbortSignal} signal
   */
  constructor(player, signal) {
    this.#player = player;
    watch(
      signal,
      () => [player.focus.point, player.shown?.phase],
      () => this.#fetch(),
    );
  }

  get facts() {
    const { facts } = this.#fetched;
    const { focus, shown } = this.#player;
    return facts?.index === focus.point && facts.phase === shown?.phase ? facts : null;
  }

  /** The point's row of Q, its neighbours judged, and the forces on it. */
  findings = derived(
    () => [this.facts, this.#player.shown],
    () => {
      const [{ facts }, { shown }] = [this, this.#player];
      if (!facts || !shown) return null;
      const { frame, phase, scene } = shown;
      const { index, row, ranked, everyone } = facts;
      const mapRow = similarities(frame, scene.dims, phase.similarity, [index], everyone);
      const trueNeighbours = ranked.slice(0, neighbourCount(row.length));
      return {
        ...facts,
        mapRow,
        neighbours: judgeNeighbours(trueNeighbours, frame.positions, scene.dims, index),
        forces: forcesOn(frame, scene.dims, phase, index, row, mapRow),
      };
    },
  );

  async #fetch() {
    const { focus, shown } = this.#player;
    const index = focus.point;
    if (index === null || !shown) return;
    if (index >= shown.scene.data.points) {
      focus.point = null;
      return;
    }
    const answer = await this.#player.inspect("point", { index });
    if (!answer || focus.point !== index || this.#player.shown?.phase !== shown.phase) return;
    const { row } = answer;
    const isDistance = shown.phase.similarity.kind === "distance";
    const closeness = (/** @type {number} */ j) => (isDistance ? -row[j] : row[j] || -Infinity);
    const ranked = best(row.length, index, MAX_RANKED, closeness);
    const everyone = Int32Array.from(row.keys());
    this.#fetched.facts = { ...answer, index, phase: shown.phase, ranked, everyone };
  }
}
