/** The server's binary format. `app/web/packets.py` writes it. */

import { request } from "./requests.js";
import { routeUrl } from "./urls.js";

/** @type {Record<string, new (buffer: ArrayBuffer, offset: number, length: number) => object>} */
const ARRAYS = {
  uint8: Uint8Array,
  uint16: Uint16Array,
  int32: Int32Array,
  float32: Float32Array,
  float64: Float64Array,
};
const LENGTH_BYTES = 8;

/**
 * Fetch a packet in the page's language. Rejects as `request` does.
 * @template Packet what the route returns, which the caller declares
 * @param {string} path
 * @param {Record<string, string | number>} values
 * @param {RequestInit} [options]
 * @returns {Promise<Packet>}
 */
export async function fetchPacket(path, values, options) {
  return readPacket(await (await request(routeUrl(path, values), options)).arrayBuffer());
}

/**
 * @template Packet
 * @param {ArrayBuffer} buffer
 * @returns {Packet}
 */
export function readPacket(buffer) {
  const headerBytes = new DataView(buffer).getUint32(0, true);
  const header = new TextDecoder().decode(new Uint8Array(buffer, LENGTH_BYTES, headerBytes));
  const start = LENGTH_BYTES + headerBytes;
  return JSON.parse(header, (_, value) =>
    value?.$array ? new ARRAYS[value.$array](buffer, start + value.offset, value.length) : value,
  );
}
