/** The player: it follows a link's run and says which frame is on show. Its parts draw that. */

/** @import { Frame, Phase, Scene } from "./types.js" */
/** @import { Form } from "../views/controls/panel.js" */

import { withValues } from "../lib/link.js";
import { derived, live, onRefresh, watch } from "../lib/live.js";
import { fetchPacket } from "../lib/packets.js";
import { retry } from "../lib/requests.js";
import { turned } from "../maths/procrustes.js";
import { wholeView } from "../views/map/camera.js";
import { linkBeforeLastChange } from "./changes.js";
import { Colouring } from "./colouring.js";
import { Inspection } from "./inspection.js";
import { Run } from "./run.js";
import { Channel } from "./server-source.js";
import { nothingInFocus, Session, sessionAround } from "./session.js";

/**
 * @typedef {object} Shown the frame on show, with what is needed to read it
 * @property {Run} run
 * @property {Scene} scene
 * @property {Frame} frame
 * @property {Phase} phase
 *
 * @typedef {{ indices: number[], offset: number[] }} Drag
 */

/** @type {WeakMap<Element, Player>} */
const players = new WeakMap();

export class Player {
  state = live({
    link: "",
    /** @type {Run | null} the run on show */
    run: null,
    /** @type {Run | null} the run asked for, until its first frame arrives */
    coming: null,
    /** Whether the coming run is to play from its beginning. */
    startsOver: false,
    /** Why the server would not answer a question about the run on show. */
    refusal: "",
    /** The panel that is enlarged, by its widget's name. */
    enlarged: "",
    /** @type {Run | null} the run as it was before the last change */
    ghost: null,
    /** @type {Drag | null} points in the user's hand */
    drag: null,
    /** @type {Form | null} the link's controls, where the player has some */
    form: null,
    /** @type {import("../maths/procrustes.js").Matrix | null} turns the map to match another */
    orientation: null,
    /** The user's zoom, pan and turn of the map. */
    view: wholeView(),
    /** @type {import("../views/map/gestures.js").Tool} what a drag on the map does */
    tool: "move",
  });

  /**
   * @param {HTMLElement} element
   * @param {string} key the player's key in Dash's layout
   * @param {AbortSignal} signal
   */
  constructor(element, key, signal) {
    const session = sessionAround(element) ?? new Session(element, signal);
    this.element = element;
    this.clock = session.clock;
    this.focus = session.focus;
    this.look = session.look;
    this.channel = new Channel(key);
    players.set(element, this);
    this.clock.players.add(this);
    signal.addEventListener("abort", () => {
      this.clock.players.delete(this);
      this.channel.close();
    });
    onRefresh(signal, () => this.#showComingRun());
    watch(
      signal,
      () => [this.shown, this.status],
      () => this.#publish(),
    );
    this.colouring = new Colouring(this, signal);
    this.inspection = new Inspection(this, signal);
  }

  /** @returns {Shown | null} */
  get shown() {
    return this.#shown();
  }

  get #frame() {
    const { run } = this.state;
    return run?.frames[run.indexAt(this.clock.state.position)];
  }

  #shown = derived(
    () => [this.state.run, this.#frame],
    () => {
      const [run, frame] = [this.state.run, this.#frame];
      if (!run?.scene || !frame) return null;
      const { scene } = run;
      const phase = scene.phases.findLast(({ first }) => first <= frame.iteration);
      return { run, scene, frame, phase: phase ?? scene.phases[0] };
    },
  );

  /** Where the points are drawn: between two frames while playing, so that they glide. */
  positions = derived(
    () => [this.shown, this.clock.state.position],
    () => {
      if (!this.shown) return new Float32Array();
      const { run, frame } = this.shown;
      const { position, playing } = this.clock.state;
      const next = run.frames[run.indexAt(position) + 1];
      if (!playing || !next) return frame.positions;
      const share = (position - frame.iteration) / (next.iteration - frame.iteration);
      const between = frame.positions.slice();
      for (let i = 0; i < between.length; i++)
        between[i] += share * (next.positions[i] - between[i]);
      return between;
    },
  );

  /**
   * Points or vectors of the run, the way round that its map is shown.
   * @template {ArrayLike<number>} Rows
   * @param {Rows} rows
   */
  oriented(rows) {
    return this.state.orientation ? turned(rows, this.state.orientation) : rows;
  }

  /** @returns {"loading" | "playing" | "paused" | "done" | "error"} */
  get status() {
    const { run, coming } = this.state;
    const { position, playing } = this.clock.state;
    if (coming || !run) return coming?.state === "failed" ? "error" : "loading";
    if (run.state === "running" && position > run.arrived) return "loading";
    if (run.state !== "running" && position >= run.last) {
      return run.state === "failed" ? "error" : "done";
    }
    return playing ? "playing" : "paused";
  }

  /**
   * Ask for a link's run. The clock is left as it is.
   * @param {string} link
   * @param {number} [sameUntil] the iteration before which it equals the run on show
   */
  load(link, sameUntil = 0) {
    const run = new Run(link);
    if (sameUntil && this.state.run) run.inherit(this.state.run, sameUntil);
    Object.assign(this.state, { link, coming: run, startsOver: false, refusal: "" });
    this.#publish();
    this.#follow(run);
  }

  /**
   * Start again from the beginning with other settings. Null gives one back its default.
   * @param {import("../lib/link.js").LinkValues} values
   */
  set(values) {
    this.load(withValues(this.state.link, { changes: null, ...values }));
    this.state.startsOver = true;
    this.clock.pause();
  }

  /** Stop fetching, and let the server stop computing, until `resume`. */
  suspend() {
    if ((this.state.coming ?? this.state.run)?.state === "running") this.channel.leave();
  }

  resume() {
    const run = this.state.coming ?? this.state.run;
    if (run) this.#follow(run);
  }

  /**
   * Ask the server about the run on show. Gives null if it refuses, or that run has gone.
   * @param {string} question a route of `app/ui/player/inspection.py`
   * @param {Record<string, string | number>} [values]
   * @param {Float32Array} [map] the coordinates that the question is about
   */
  async inspect(question, values = {}, map) {
    if (!this.shown) return null;
    const asked = { link: this.shown.run.link, iteration: this.shown.frame.iteration, ...values };
    const options = map && { method: "POST", body: map.slice() };
    const { run } = this.shown;
    const send = async () =>
      this.state.run === run ? fetchPacket(`/inspect/${question}`, asked, options) : null;
    return retry(send).catch((refusal) => {
      this.state.refusal = refusal.message;
      return null;
    });
  }

  /** @param {Run} run */
  async #follow(run) {
    const hasEnded = run.state !== "running" || (await this.channel.follow(run));
    const earlier = linkBeforeLastChange(run.link);
    if (!hasEnded || earlier === null) return;
    if (this.state.ghost?.link !== earlier) this.state.ghost = new Run(earlier);
    if (this.state.ghost.state === "running") this.channel.follow(this.state.ghost);
  }

  #showComingRun() {
    const { coming, run, ghost } = this.state;
    if (!coming?.scene || !coming.frames.length) return;
    if (run && run.scene?.data.key !== coming.scene.data.key) {
      if (run.scene?.data.points !== coming.scene.data.points) {
        Object.assign(this.focus, nothingInFocus());
      }
      this.state.view = wholeView();
    }
    const earlier = linkBeforeLastChange(coming.link);
    const kept = [run, ghost].find((candidate) => candidate?.link === earlier) ?? null;
    Object.assign(this.state, { run: coming, coming: null, ghost: kept, drag: null });
    if (this.state.startsOver) this.clock.start();
    this.state.startsOver = false;
  }

  #publish() {
    const { dataset } = this.element;
    dataset.state = this.status;
    if (!this.shown) return;
    dataset.iteration = String(this.shown.frame.iteration);
    dataset.cost = String(this.shown.frame.cost);
  }
}

/** @param {Element} element a part of a player, or the player's own element */
export function playerAround(element) {
  const player = players.get(element.closest("[data-role=player]") ?? element);
  if (!player) throw new Error("This part must be inside a player.");
  return player;
}
