/** All that is known of the point in focus, on the frame on show. */

/** @import { Player } from "./player.js" */

import { derived, live, watchScoped } from "../lib/live.js";
import { forcesOn } from "../maths/forces.js";
import { best, judgeNeighbours } from "../maths/neighbours.js";
import { similarities } from "../maths/similarity.js";
import { scheduleAt } from "./schedule.js";

const MAX_RANKED = 20;

/**
 * @typedef {object} Ranking what follows from a point's details alone
 * @property {number} index
 * @property {import("./types.js").Phase} phase
 * @property {number[]} ranked its strongest neighbours in its row of P, best first
 * @property {Int32Array} everyone
 *
 * @typedef {import("./source.js").PointDetails & Ranking} Facts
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
    watchScoped(
      signal,
      () => [player.focus.point, player.shown?.phase],
      (life) => this.#fetch(life),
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
      const { index, row, nearest, everyone } = facts;
      const mapRow = similarities(frame, scene.dims, phase.similarity, [index], everyone);
      const schedule = scheduleAt(phase.settings, frame.iteration);
      return {
        ...facts,
        mapRow,
        neighbours: judgeNeighbours([...nearest], frame.positions, scene.dims, index),
        forces: forcesOn(
          frame.positions,
          scene.dims,
          phase.similarity,
          schedule,
          index,
          row,
          mapRow,
        ),
      };
    },
  );

  /** @param {AbortSignal} life */
  async #fetch(life) {
    const { focus, shown } = this.#player;
    const index = focus.point;
    if (index === null || !shown) return;
    if (index >= shown.scene.data.points) {
      focus.point = null;
      return;
    }
    const answer = await this.#player.ask((answers, query) => answers.point?.(query, index));
    if (!answer || life.aborted) return;
    const { row } = answer;
    const isDistance = shown.phase.similarity.kind === "distance";
    const closeness = (/** @type {number} */ j) => (isDistance ? -row[j] : row[j] || -Infinity);
    const ranked = best(row.length, index, MAX_RANKED, closeness);
    const everyone = Int32Array.from(row.keys());
    this.#fetched.facts = { ...answer, index, phase: shown.phase, ranked, everyone };
  }
}
