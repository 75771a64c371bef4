/** One run's frames, as far as they have arrived. */

/** @import { Frame, RunPacket, Scene } from "./types.js" */

import { wake } from "../lib/live.js";

const FRAME_HEADER_BYTES = 24;

export class Run {
  /** @type {Scene | null} */
  scene = null;
  /** @type {Frame[]} */
  frames = [];
  /** The first iteration that has not been fetched. */
  next = 0;
  /** @type {"running" | "done" | "failed"} */
  state = "running";
  /** What is being computed, what holds the run up, or why it failed. */
  message = "";
  fraction = 0;
  isStalled = false;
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

  /** @param {string} message why no packets are coming for now */
  stall(message) {
    Object.assign(this, { message, isStalled: true });
    wake();
  }

  /** @param {RunPacket} packet */
  receive(packet) {
    wake();
    this.isStalled = false;
    this.scene ??= packet.scene ?? null;
    this.message = packet.message ?? packet.stage ?? this.message;
    this.fraction = packet.fraction ?? 0;
    if (this.scene && this.#inheritedStride && this.#inheritedStride !== this.scene.stride) {
      // A longer run is thinned differently, so the inherited frames do not fit it.
      Object.assign(this, { frames: [], next: 0 });
      this.#inheritedStride = 0;
      return;
    }
    if (this.scene && packet.frames) {
      const fresh = readFrames(packet.frames, this.scene).filter((f) => f.iteration >= this.next);
      this.frames = this.frames.concat(fresh);
      this.next = packet.next ?? this.next;
    }
    if (packet.state === "done" || packet.state === "failed") this.state = packet.state;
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

/**
 * @param {Uint8Array} bytes for each frame, three float64 and then its positions as float32
 * @param {Scene} scene
 * @returns {Frame[]}
 */
function readFrames({ buffer, byteOffset, length }, scene) {
  const numbers = scene.data.points * scene.dims;
  const frameBytes = FRAME_HEADER_BYTES + 4 * numbers;
  return Array.from({ length: length / frameBytes }, (_, index) => {
    const start = byteOffset + index * frameBytes;
    const header = new DataView(buffer, start);
    return {
      iteration: header.getFloat64(0, true),
      cost: header.getFloat64(8, true),
      normaliser: header.getFloat64(16, true),
      positions: new Float32Array(buffer, start + FRAME_HEADER_BYTES, numbers),
    };
  });
}
