/** Reads what `app/ui/player/compression.py` makes small for the wire. */

/** @import { RunFrame, RunPacket } from "./run.js" */
/** @import { Scene } from "./types.js" */

import { readPacket } from "../lib/packet-format.js";

/**
 * @typedef {Uint8Array<ArrayBuffer>} Bytes
 *
 * @typedef {object} Compressed the parts of a packet that `app/ui/player/delivery.py` compresses
 * @property {Bytes} [scene] comes once, with the first frames
 * @property {Bytes} [detail] the rest of the digits of the scene's P
 * @property {Bytes[]} [slices]
 * @property {Float32Array} [lastPositions] those of the run's last frame, exactly
 * @property {boolean} [isCrowded] the server had no room to wait for frames
 *
 * @typedef {{ halves: { isSymmetric: boolean, planes: Uint8Array }[] }} Halves one for each phase
 *
 * @typedef {{ state: RunPacket["state"] | "busy" | "unknown" }} WireState
 * @typedef {Omit<RunPacket, "state" | "scene" | "frames"> & WireState & Compressed} WirePacket
 */

/** For each frame: iteration, cost, normaliser, and its grid's origin and step. */
const NUMBERS = 5;

/**
 * A packet's scene, if it has one, and its frames.
 * @param {Compressed} packet
 * @param {Scene | null} known the scene that came earlier, whose P a `detail` completes in place
 */
export async function decompress(packet, known) {
  // All at once, since each part waits its turn behind the page's drawing several times.
  const [scene, ...slices] = await Promise.all([
    known ?? (packet.scene && readScene(packet.scene)),
    ...(packet.slices ?? []).map(readFrames),
  ]);
  if (scene && packet.detail) addHalves(scene, await inflate(packet.detail), 0);
  const frames = slices.flat();
  if (packet.lastPositions) {
    Object.assign(frames[frames.length - 1], { positions: packet.lastPositions, isRough: false });
  }
  return { scene, frames };
}

/** @param {Bytes} bytes */
async function readScene(bytes) {
  /** @type {{ scene: Bytes, targets: Bytes }} */
  const parts = readPacket(bytes.slice().buffer);
  /** @type {[Scene, Halves]} */
  const [scene, upper] = await Promise.all([inflate(parts.scene), inflate(parts.targets)]);
  for (const phase of scene.phases) phase.target = new Float32Array(scene.sample.length ** 2);
  addHalves(scene, upper, 16);
  return scene;
}

/**
 * Set sixteen of the bits of each value of P.
 * @param {Scene} scene
 * @param {Halves} content
 * @param {number} shift 16 for the upper half, 0 for the lower
 */
function addHalves({ phases, sample }, { halves }, shift) {
  const side = sample.length;
  for (const [phase, { isSymmetric, planes }] of halves.entries()) {
    const bits = new Uint32Array(phases[phase].target.buffer);
    for (let row = 0, at = 0; row < side; row++) {
      for (let column = 0; column < (isSymmetric ? row + 1 : side); column++) {
        bits[row * side + column] |= wordAt(planes, at++) << shift;
        if (isSymmetric) bits[column * side + row] = bits[row * side + column];
      }
    }
  }
}

/**
 * @param {Bytes} bytes
 * @returns {Promise<RunFrame[]>}
 */
async function readFrames(bytes) {
  /** @type {{ numbers: Float64Array, moves: Uint8Array }} */
  const { numbers, moves } = await inflate(bytes);
  const count = numbers.length / NUMBERS;
  const levels = new Int16Array(moves.length / 2 / count);
  return Array.from({ length: count }, (_, index) => {
    const [iteration, cost, normaliser, low, step] = numbers.subarray(NUMBERS * index);
    const positions = new Float32Array(levels.length);
    for (let i = 0; i < levels.length; i++) {
      const zigzag = wordAt(moves, index * levels.length + i);
      levels[i] += (zigzag >> 1) ^ -(zigzag & 1);
      positions[i] = low + step * levels[i];
    }
    return { iteration, cost, normaliser, positions, isRough: true };
  });
}

/**
 * @param {Uint8Array} planes the low byte of every 16-bit word, then the high bytes
 * @param {number} index
 */
function wordAt(planes, index) {
  return planes[index] | (planes[(planes.length >> 1) + index] << 8);
}

/**
 * @template Packet
 * @param {Bytes} bytes
 * @returns {Promise<Packet>}
 */
async function inflate(bytes) {
  const { readable, writable } = new DecompressionStream("deflate");
  const writer = writable.getWriter();
  const [buffer] = await Promise.all([
    new Response(readable).arrayBuffer(),
    writer.write(bytes),
    writer.close(),
  ]);
  return readPacket(buffer);
}
