/** One run's frames, as far as they have arrived. */

/** @import { Frame, Scene } from "./types.js" */

import { wake } from "../lib/live.js";

/**
 * @typedef {Frame & { isRough?: boolean }} RunFrame a rough one's positions are rounded
 *
 * @typedef {object} RunPacket the next piece of a run
 * @property {"running" | "done" | "failed"} state
 * @property {Scene} [scene] comes with the first frames
 * @property {RunFrame[]} [frames]
 * @property {number} [next] the first iteration after those frames
 * @property {string} [stage] what is being computed, or waited for
 * @property {number} [fraction] how much of that stage is done
 * @property {number} [place] the run's place in a queue
 * @property {string} [message] why the run failed
 */

export class Run {
  /** @type {Scene | null} */
  scene = null;
  /** @type {RunFrame[]} */
  frames = [];
  /** The first iteration that has not been fetched. */
  next = 0;
  /** @type {"running" | "done" | "failed"} */
  state = "running";
  /** What is being computed, what holds the run up, or why it failed. */
  message = "";
  fraction = 0;
  isStalled = false;
  isQueueing = false;
  /** Whether all its frames are wanted now, and not only as playback nears them. */
  isWantedWhole = false;
  #inheritedStride = 0;

  /** @param {string} link */
  constructor(link) {
    this.link = link;
  }

  /**
   * Take over another run's frames before an iteration, up to which the two are the same.
   * @param {Run} parent
   * @param {number} iteration
   */
  inherit(parent, iteration) {
    this.frames = parent.frames.filter((frame) => frame.iteration < iteration);
    this.next = Math.min(iteration, parent.next);
    this.#inheritedStride = parent.scene?.stride ?? 0;
  }

  wantWhole() {
    if (!this.isWantedWhole) wake();
    this.isWantedWhole = true;
  }

  /**
   * Put exact positions in place of a frame's rough ones.
   * @param {number} iteration
   * @param {Float32Array} positions
   */
  sharpen(iteration, positions) {
    const index = this.indexAt(iteration);
    if (this.frames[index]?.iteration !== iteration || !this.frames[index].isRough) return;
    this.frames[index] = { ...this.frames[index], positions, isRough: false };
    wake();
  }

  /** @param {string} message why no packets are coming for now */
  stall(message) {
    Object.assign(this, { message, isStalled: true });
    wake();
  }

  /** @param {RunPacket} packet */
  receive(packet) {
    wake();
    this.isStalled = false;
    this.isQueueing = Boolean(packet.place);
    this.scene ??= packet.scene ?? null;
    this.message = packet.message ?? packet.stage ?? "";
    this.fraction = packet.fraction ?? 0;
    if (this.scene && this.#inheritedStride && this.#inheritedStride !== this.scene.stride) {
      // A longer run is thinned differently, so the inherited frames do not fit it.
      Object.assign(this, { frames: [], next: 0 });
      this.#inheritedStride = 0;
      return;
    }
    if (this.scene && packet.frames?.length) {
      const fresh = packet.frames.filter(({ iteration }) => iteration >= this.next);
      this.frames = this.frames.concat(fresh);
      this.next = packet.next ?? this.next;
    }
    this.state = packet.state;
  }

  /** The last iteration that has arrived. */
  get arrived() {
    return this.frames.at(-1)?.iteration ?? -1;
  }

  /** The last iteration that there will be. */
  get last() {
    return this.state === "running" ? (this.scene?.iterations ?? 0) : Math.max(0, this.arrived);
  }

  /**
   * The index of the last frame at or before an iteration.
   * @param {number} iteration
   */
  indexAt(iteration) {
    let [low, high] = [0, this.frames.length - 1];
    while (low < high) {
      const middle = Math.ceil((low + high) / 2);
      if (this.frames[middle].iteration <= iteration) low = middle;
      else high = middle - 1;
    }
    return low;
  }
}
