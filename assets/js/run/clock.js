/** Playback: one position on one timeline, for one player or for several side by side. */

/** @import { Player } from "./player.js" */

import { live, onRefresh, wake } from "../lib/live.js";
import { reducedMotion } from "../lib/site.js";

const ITERATIONS_PER_SECOND = 60;
const SHORT_RUN = { iterations: 200, perSecond: 15 };
const MAX_TICK_SECONDS = 0.1;
const REFRESH_SECONDS = 1 / 60;

export class Clock {
  /** `position` is in iterations, and has a fraction while playing. */
  state = live({ position: 0, playing: false, speed: 1 });
  /** @type {Set<Player>} */
  players = new Set();
  #lastTick = 0;

  /** @param {AbortSignal} signal */
  constructor(signal) {
    onRefresh(signal, (now) => this.#tick(now));
  }

  get #runs() {
    return [...this.players].flatMap(({ state }) => state.run ?? []);
  }

  /** The last iteration of the longest run. */
  get end() {
    return Math.max(0, ...this.#runs.map((run) => run.last));
  }

  /** How far every run has arrived. */
  get arrived() {
    const pending = this.#runs.filter((run) => run.state === "running");
    return Math.min(this.end, ...pending.map((run) => run.arrived));
  }

  get iteration() {
    return Math.min(Math.floor(this.state.position), this.end);
  }

  /** The iterations that play in a second. */
  get rate() {
    const isShort = this.end > 0 && this.end <= SHORT_RUN.iterations;
    return (isShort ? SHORT_RUN.perSecond : ITERATIONS_PER_SECOND) * this.state.speed;
  }

  /** Play from the beginning or, for those who ask for less motion, show the end. */
  start() {
    if (reducedMotion.matches) return this.seek(Number.POSITIVE_INFINITY);
    this.restart();
    this.#advance(REFRESH_SECONDS); // or the map would stand still for its first refresh
  }

  restart() {
    Object.assign(this.state, { position: 0, playing: true });
  }

  play() {
    this.state.playing = true;
  }

  pause() {
    if (this.state.playing) this.seek(this.iteration);
  }

  toggle() {
    if (this.state.playing) this.pause();
    else if (this.state.position >= this.end) this.restart();
    else this.play();
  }

  /** @param {number} iteration */
  seek(iteration) {
    Object.assign(this.state, { position: Math.max(0, iteration), playing: false });
  }

  /** @param {number} frames how many to go forwards, or backwards if negative */
  step(frames) {
    const run = this.#runs.find((candidate) => candidate.last === this.end);
    if (!run) return;
    const index = Math.min(run.indexAt(this.state.position) + frames, run.frames.length - 1);
    this.seek(run.frames[Math.max(0, index)].iteration);
  }

  /** @param {number} now */
  #tick(now) {
    const seconds = Math.min((now - this.#lastTick) / 1000, MAX_TICK_SECONDS);
    this.#lastTick = now;
    this.#advance(seconds);
  }

  /** @param {number} seconds */
  #advance(seconds) {
    const { position, playing, speed } = this.state;
    const isWaiting = [...this.players].some(({ state }) => state.pending?.state === "running");
    if (!playing || isWaiting || !this.#runs.length) return;

    // A slow screen slows the playback rather than lose a frame.
    const longest = Math.max(1, speed) * Math.max(...this.#runs.map((r) => r.scene?.stride ?? 1));
    const wanted = position + Math.min(this.rate * seconds, longest);
    this.state.position = Math.max(position, Math.min(wanted, this.arrived));
    if (this.state.position >= this.end) this.seek(this.end);
    else wake();
  }
}
