/** A player's new points: those that its link names, placed on the frame that playback rests on. */

/** @import { Player } from "../../run/player.js" */
/** @import { Run } from "../../run/run.js" */
/** @import { Placement } from "./server.js" */

import { onButton } from "../../lib/dom.js";
import { linkValue } from "../../lib/link.js";
import { live, sleep, watch, watchScoped } from "../../lib/live.js";
import { isGone } from "../uploads/server.js";
import { ask } from "./server.js";

/**
 * @typedef {object} Arrival
 * @property {string} name the link's `new`
 * @property {Run} run
 * @property {number} iteration
 * @property {number} count
 * @property {number} firstInFlight the points before this one were on the map already
 * @property {number} time
 * @property {{ clientX: number, clientY: number } | null} origin where they set out from
 *
 * @typedef {Placement & Arrival} Landing
 */

export const TAB = "new-points";
export const HELD_OUT = "held-out";
export const DRAWN = "drawn:";

/** Scrubbing rests on every frame for a moment. */
const REST_MILLISECONDS = 150;
const DELETION_CHECK_MILLISECONDS = 4000;

/** @type {WeakMap<Player, NewPoints>} */
const kept = new WeakMap();

/** @param {Player} player */
export function newPointsOf(player) {
  return kept.get(player);
}

/**
 * What a request adds to include a player's new points, unless they could not be placed.
 * @param {Player} player
 * @returns {Record<string, string>}
 */
export function withNewPoints(player) {
  const name = player.look.newPoints;
  return name && !kept.get(player)?.state.error ? { new: name } : {};
}

export class NewPoints {
  state = live({
    /** @type {Landing | null} */
    landing: null,
    error: "",
    /** Whether the last ones left the map because their file was deleted. */
    wereDeleted: false,
    /** Raised to place the same points again. */
    requests: 0,
  });
  /** @type {Arrival["origin"]} */
  #origin = null;

  /**
   * @param {Player} player
   * @param {AbortSignal} signal
   */
  constructor(player, signal) {
    this.player = player;
    kept.set(player, this);
    onButton(TAB, () => this.#open(), signal);
    this.#clearWithTheData(signal);
    watchScoped(
      signal,
      () => [
        ...[player.look.newPoints, this.state.requests],
        ...[this.#resting?.run, this.#resting?.frame.iteration],
      ],
      (life) => this.#place(life),
    );
    const timer = setInterval(() => this.#dropIfDeleted(), DELETION_CHECK_MILLISECONDS);
    signal.addEventListener("abort", () => clearInterval(timer));
  }

  /** The new points of the frame on show. While others are fetched, these are the earlier ones. */
  get landing() {
    const [{ landing }, shown] = [this.state, this.#resting];
    const isHere = landing?.run === shown?.run && landing?.iteration === shown?.frame.iteration;
    return isHere && this.player.look.newPoints ? landing : null;
  }

  /** The one under inspection. */
  get chosen() {
    const index = this.player.focus.newPoint;
    return index !== null && index < (this.landing?.count ?? 0) ? index : null;
  }

  /**
   * Put other new points on the map, or none. A run that is still playing skips to its end.
   * @param {string} name
   * @param {Arrival["origin"]} [origin]
   */
  show(name, origin = null) {
    const { look, focus, clock } = this.player;
    this.#origin = origin;
    if (!origin) focus.newPoint = this.state.landing = null;
    look.newPoints = name;
    this.state.wereDeleted = false;
    this.state.requests += 1;
    if (name && clock.state.playing) clock.seek(Number.POSITIVE_INFINITY);
  }

  /** @param {number} index */
  choose(index) {
    Object.assign(this.player.focus, { point: null, newPoint: index });
    this.#open();
  }

  get #resting() {
    const { status, shown } = this.player;
    return status === "paused" || status === "done" ? shown : null;
  }

  #open() {
    this.player.look.panel = TAB;
    // On a phone the panel is far below the map, which stays in view.
    this.player.element.querySelector(".details")?.scrollIntoView({ block: "nearest" });
  }

  /** @param {AbortSignal} life */
  async #place(life) {
    const [name, shown, origin] = [this.player.look.newPoints, this.#resting, this.#origin];
    this.state.error = "";
    if (!name || !shown) return;
    if (name === this.state.landing?.name && !origin) await sleep(REST_MILLISECONDS);
    const [{ run }, { iteration }] = [shown, shown.frame];
    try {
      /** @type {Placement} */
      const placement = await ask("points", { link: run.link, iteration, new: name }, life);
      if (life.aborted) return;
      const count = placement.foreign.length;
      const firstInFlight = origin && this.landing?.name.startsWith(DRAWN) ? count - 1 : 0;
      const arrival = { name, run, iteration, count, firstInFlight, time: performance.now() };
      this.state.landing = { ...placement, ...arrival, origin };
      this.#origin = null;
      if (origin) this.player.focus.newPoint = count - 1;
    } catch (error) {
      if (life.aborted) return;
      Object.assign(this.state, { landing: null, error: /** @type {Error} */ (error).message });
      this.player.look.panel = TAB;
    }
  }

  /**
   * New points belong to one dataset. A link that names other data brings its own.
   * @param {AbortSignal} signal
   */
  #clearWithTheData(signal) {
    const { state } = this.player;
    const now = () => ({
      data: linkValue(state.link, "dataset"),
      linksApplied: state.linksApplied,
    });
    let before = now();
    watch(
      signal,
      () => [state.link, state.linksApplied],
      () => {
        const { data, linksApplied } = now();
        if (data !== before.data && linksApplied === before.linksApplied) this.show("");
        before = now();
      },
    );
  }

  /** Take points whose file is gone out of the page and its link, also while the run plays. */
  async #dropIfDeleted() {
    const { look } = this.player;
    const name = look.newPoints;
    if (!name?.startsWith("upload-") || document.hidden) return;
    if (!(await isGone(name)) || name !== look.newPoints) return;
    this.show("");
    this.state.wereDeleted = true;
  }
}
