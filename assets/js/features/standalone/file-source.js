/** The runs inside an HTML file, as a `RunSource`. `app/features/standalone/page.py` writes them. */

/** @import { Bytes } from "../../run/compression.js" */
/** @import { Run } from "../../run/run.js" */
/** @import { Answers, Demand, RunSource } from "../../run/source.js" */
/** @import { Scene } from "../../run/types.js" */

import { linkValue } from "../../lib/link.js";
import { readPacket } from "../../lib/packet-format.js";
import { decompress } from "../../run/compression.js";

/**
 * @typedef {object} Held all the data in a file
 * @property {number} format
 * @property {import("../../lib/translation.js").Catalogue} catalogue
 * @property {string} look a link's values for how the points are shown
 * @property {{ title: string[], notes: string[] }[]} cells one for each run, in a comparison
 * @property {HeldRun[]} runs
 *
 * @typedef {object} HeldRun
 * @property {Bytes} scene
 * @property {Bytes} detail
 * @property {number} stride
 * @property {Bytes[]} slices
 * @property {Float32Array} lastPositions
 * @property {string | null} divergence why the frames end early, if they do
 * @property {Record<string, import("../../run/columns.js").Column>} columns by their `colour=`
 *
 * @typedef {Scene & { pixels: Uint8Array | null }} HeldScene with every point's image
 */

/**
 * @param {string} base64
 * @returns {Held}
 */
export function readHeld(base64) {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = text.charCodeAt(i);
  return readPacket(bytes.buffer);
}

/** @param {number} index of a run in the file */
export function runLink(index) {
  return `run=${index}`;
}

/** @implements {RunSource} */
export class FileSource {
  /** @type {Partial<Answers>} */
  answers = { colours: async (_query, colour) => this.#columns[colour] };
  /** @type {HeldRun["columns"]} */
  #columns = {};
  #runs;

  /** @param {HeldRun[]} runs */
  constructor(runs) {
    this.#runs = runs;
  }

  /**
   * @param {Run} run
   * @param {Demand} demand
   */
  async follow(run, { signal }) {
    const { slices, lastPositions, stride, columns, divergence, ...opening } =
      this.#runs[Number(linkValue(run.link, "run"))];
    const scene = /** @type {HeldScene} */ ((await decompress(opening, null)).scene);
    const { pixels, data } = scene;
    [scene.stride, this.#columns] = [stride, columns];
    if (pixels) {
      this.answers.images = async (_query, first, every = data.points) => ({
        pixels: everyRow(pixels, data.points, first, every),
      });
    }
    for (const slice of slices) {
      const isLast = slice === slices.at(-1);
      const packet = { slices: [slice], ...(isLast && { lastPositions }) };
      const { frames } = await decompress(packet, scene);
      if (signal.aborted) return;
      for (const frame of frames) frame.isRough = false; // there is nothing sharper to wait for
      const next = frames[frames.length - 1].iteration + 1;
      run.receive({ state: isLast ? "done" : "running", scene, frames, next });
      if (isLast && divergence) run.receive({ state: "failed", message: divergence });
    }
  }

  /** @param {string} colour */
  hasColour(colour) {
    return Object.hasOwn(this.#columns, colour);
  }

  release() {}
}

/**
 * Every so many rows of a flat table, from one of them on.
 * @param {Uint8Array} table
 * @param {number} rows
 * @param {number} first
 * @param {number} every
 */
function everyRow(table, rows, first, every) {
  const width = table.length / rows;
  const taken = new Uint8Array(Math.ceil((rows - first) / every) * width);
  for (let row = first, at = 0; row < rows; row += every, at += width) {
    taken.set(table.subarray(row * width, (row + 1) * width), at);
  }
  return taken;
}
