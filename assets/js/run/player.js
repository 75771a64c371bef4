/** The player: it follows a link's run and says which frame is on show. Its parts draw that. */

/** @import { Answers, Query, RunSource } from "./source.js" */
/** @import { Form } from "./form.js" */
/** @import { RunFrame } from "./run.js" */
/** @import { Phase, Scene } from "./types.js" */

import { latestWins, Restartable } from "../lib/latest.js";
import { isSameLink, withValues } from "../lib/link.js";
import { derived, live, onRefresh, sleep, watch } from "../lib/live.js";
import { turned } from "../maths/procrustes.js";
import { linkBeforeLastChange } from "./changes.js";
import { Colouring } from "./colouring.js";
import { Inspection } from "./inspection.js";
import { Run } from "./run.js";
import { nothingInFocus, Session, sessionAround } from "./session.js";
import { wholeView } from "./view.js";

/**
 * @typedef {object} Shown the frame on show, with what is needed to read it
 * @property {Run} run
 * @property {Scene} scene
 * @property {RunFrame} frame
 * @property {Phase} phase
 *
 * @typedef {{ indices: number[], offset: number[] }} Drag
 * @typedef {"pan" | "move" | "lasso"} Tool
 */

/** A frame's exact positions are fetched once playback has rested on it for this long. */
const REST_MILLISECONDS = 40;
/** If they take longer than this, the rough frame counts as loaded meanwhile. */
const SHARPEN_TIMEOUT_MILLISECONDS = 3000;

/** @type {WeakMap<Element, Player>} */
const players = new WeakMap();

export class Player {
  state = live({
    link: "",
    /** @type {Run | null} the run on show */
    run: null,
    /** @type {Run | null} the requested run, until its first frame arrives */
    pending: null,
    /** Whether the pending run is to play from its beginning. */
    startsOver: false,
    /** Why a question about the run on show failed. */
    error: "",
    /** The panel that is enlarged, by its widget's name. */
    enlarged: "",
    /** @type {Run | null} the run as it was before the last change */
    ghost: null,
    /** @type {Drag | null} the points being dragged */
    drag: null,
    /** @type {Form | null} the link's controls, where the player has some */
    form: null,
    /** @type {import("../maths/procrustes.js").Matrix | null} turns the map to match another */
    orientation: null,
    /** The user's zoom, pan and turn of the map. */
    view: wholeView(),
    /** @type {Tool} what a drag on the map does */
    tool: "move",
    /** How many links `applyState` has applied, so that views can tell those from clicks. */
    linksApplied: 0,
  });
  #following = new Restartable();
  #sharpening = live({ overdue: /** @type {RunFrame | null} */ (null) });

  /**
   * @param {HTMLElement} element
   * @param {RunSource} source
   * @param {AbortSignal} signal
   */
  constructor(element, source, signal) {
    const session = sessionAround(element) ?? new Session(element, signal);
    this.element = element;
    this.clock = session.clock;
    this.focus = session.focus;
    this.look = session.look;
    this.source = source;
    players.set(element, this);
    this.clock.players.add(this);
    signal.addEventListener("abort", () => {
      this.clock.players.delete(this);
      this.#following.abort();
    });
    onRefresh(signal, () => this.#showPendingRun());
    watch(
      signal,
      () => [this.shown, this.status, this.#sharpening.overdue],
      () => this.#publish(),
    );
    watch(
      signal,
      () => [this.#roughAtRest],
      latestWins(() => this.#sharpenAtRest(signal)),
    );
    this.colouring = new Colouring(this, signal);
    this.inspection = new Inspection(this, signal);
  }

  /** @returns {Shown | null} */
  get shown() {
    return this.#shown();
  }

  /** The link of the run on show, with the values that add annotations to its data. */
  get annotatedLink() {
    const { colour, clusters, names } = this.look;
    return withValues(this.state.run?.link ?? this.state.link, {
      colour: colour === "class" ? null : colour,
      clusters: clusters || null,
      names: names || null,
    });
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
      return between(frame.positions, next.positions, share);
    },
  );

  /**
   * Points or vectors of the run, the way round that its map is shown.
   * @template {ArrayLike<number>} Rows
   * @param {Rows} rows
   */
  oriented(rows) {
    return this.turn ? turned(rows, this.turn) : rows;
  }

  /** The orientation, unless it is for a map of other dimensions. */
  get turn() {
    const { orientation } = this.state;
    return orientation?.length === this.shown?.scene.dims ? orientation : null;
  }

  /** @returns {"loading" | "playing" | "paused" | "done" | "error"} */
  get status() {
    const { run, pending } = this.state;
    const { position, playing } = this.clock.state;
    if (pending || !run) return pending?.state === "failed" ? "error" : "loading";
    if (run.state === "running" && position > run.arrived) return "loading";
    if (run.state !== "running" && position >= run.last) {
      return run.state === "failed" ? "error" : "done";
    }
    return playing ? "playing" : "paused";
  }

  /**
   * Request a link's run. The clock is left as it is.
   * @param {string} link
   * @param {number} [sameUntil] the iteration before which it equals the run on show
   */
  load(link, sameUntil = 0) {
    const run = new Run(link);
    if (sameUntil && this.state.run) run.inherit(this.state.run, sameUntil);
    Object.assign(this.state, { link, pending: run, startsOver: false, error: "" });
    this.#publish();
    this.#follow(run);
  }

  /**
   * Show a link's run as a new page would, unless it is the player's run already. Unlike `load`,
   * this drops the old run at once, since the focus and view that come next are not about it.
   * @param {string} link
   * @returns {boolean} whether it is another run
   */
  open(link) {
    const { pending, run } = this.state;
    if ((pending ?? run) && isSameLink(link, this.state.link)) return false;
    Object.assign(this.state, { run: null, ghost: null, drag: null });
    this.load(link);
    return true;
  }

  /**
   * Start again from the beginning with other settings. Null gives one back its default.
   * @param {import("../lib/link.js").LinkValues} values
   */
  set(values) {
    this.load(withValues(this.state.link, { changes: null, ...values }));
    this.state.startsOver = true;
  }

  /** Stop following the run, and let the source stop computing, until `resume`. */
  suspend() {
    if ((this.state.pending ?? this.state.run)?.state !== "running") return;
    this.#following.abort();
    this.source.release();
  }

  resume() {
    const run = this.state.pending ?? this.state.run;
    if (run) this.#follow(run);
  }

  /**
   * Ask the source about the frame on show. Gives null if there is no such frame, if the source has
   * no such answer, or if it fails, and then `state.error` says why.
   * @template Answer
   * @param {(answers: Partial<Answers>, query: Query) => Promise<Answer | null> | undefined} question
   * @returns {Promise<Answer | null>}
   */
  async ask(question) {
    if (!this.shown) return null;
    const { run, frame } = this.shown;
    const query = { link: run.link, frame, isWanted: () => this.state.run === run };
    try {
      return (await question(this.source.answers, query)) ?? null;
    } catch (error) {
      if (query.isWanted()) this.state.error = /** @type {Error} */ (error).message;
      return null;
    }
  }

  /**
   * Make the frame on show exact. Rejects with an Error whose message is for the user.
   * @param {() => boolean} isWanted
   */
  async sharpen(isWanted) {
    if (!this.shown?.frame.isRough) return;
    const { run, frame } = this.shown;
    const answer = await this.source.answers.frame?.({ link: run.link, frame, isWanted });
    if (answer) run.sharpen(frame.iteration, answer.positions);
  }

  /** The frame that playback rests on, while its positions are still rough. */
  get #roughAtRest() {
    const frame = this.shown?.frame;
    const isAtRest = !this.clock.state.playing && !this.state.pending && this.status !== "loading";
    return isAtRest && frame?.isRough ? frame : null;
  }

  /** @param {AbortSignal} signal */
  async #sharpenAtRest(signal) {
    const frame = this.#roughAtRest;
    if (!frame) return;
    const isWanted = () => !signal.aborted && this.#roughAtRest === frame;
    await sleep(REST_MILLISECONDS);
    const giveUp = () => Object.assign(this.#sharpening, { overdue: frame });
    const timer = setTimeout(giveUp, SHARPEN_TIMEOUT_MILLISECONDS);
    try {
      await this.sharpen(isWanted);
    } catch (error) {
      if (isWanted()) this.state.error = /** @type {Error} */ (error).message;
      giveUp();
    } finally {
      clearTimeout(timer);
    }
  }

  /**
   * Follow a run to its end, and then the run as it was before its last change.
   * @param {Run} run
   */
  async #follow(run) {
    const signal = this.#following.restart();
    const earlier = linkBeforeLastChange(run.link);
    if (earlier !== null) run.wantWhole(); // the two curves are there to be compared
    if (run.state === "running") await this.source.follow(run, this.#demand(run, signal));
    if (signal.aborted) return;
    // The clock has stood still for it, and is not to go on with the old run.
    if (run.state === "failed" && this.state.startsOver) this.clock.pause();
    if (earlier === null) return;
    if (this.state.ghost?.link !== earlier) this.state.ghost = new Run(earlier);
    const { ghost } = this.state;
    ghost.wantWhole();
    if (ghost.state === "running") await this.source.follow(ghost, this.#demand(ghost, signal));
  }

  /**
   * @param {Run} run
   * @param {AbortSignal} signal
   * @returns {import("./source.js").Demand}
   */
  #demand(run, signal) {
    const reach = (/** @type {number} */ seconds) => {
      if (run.isWantedWhole) return Number.POSITIVE_INFINITY;
      return (this.state.startsOver ? 0 : this.clock.state.position) + seconds * this.clock.rate;
    };
    return { signal, reach };
  }

  #showPendingRun() {
    const { pending, run, ghost } = this.state;
    if (!pending?.scene || !pending.frames.length) return;
    if (run && run.scene?.data.key !== pending.scene.data.key) {
      if (run.scene?.data.points !== pending.scene.data.points) {
        Object.assign(this.focus, nothingInFocus());
      }
      this.state.view = wholeView();
    }
    const earlier = linkBeforeLastChange(pending.link);
    const kept = [run, ghost].find((candidate) => candidate?.link === earlier) ?? null;
    Object.assign(this.state, { run: pending, pending: null, ghost: kept, drag: null });
    if (this.state.startsOver) this.clock.start();
    this.state.startsOver = false;
  }

  #publish() {
    const { dataset } = this.element;
    const rough = this.#roughAtRest;
    dataset.state = rough && rough !== this.#sharpening.overdue ? "loading" : this.status;
    if (!this.shown) return;
    dataset.iteration = String(this.shown.frame.iteration);
    dataset.cost = String(this.shown.frame.cost);
  }
}

/**
 * The positions that lie a share of the way from some to others.
 * @param {Float32Array} from
 * @param {Float32Array} to
 * @param {number} share
 */
function between(from, to, share) {
  const positions = new Float32Array(from.length);
  for (let i = 0; i < from.length; i++) positions[i] = from[i] + share * (to[i] - from[i]);
  return positions;
}

/** @param {Element} element a part of a player, or the player's own element */
export function playerAround(element) {
  const player = players.get(element.closest("[data-role=player]") ?? element);
  if (!player) throw new Error("This part must be inside a player.");
  return player;
}
