/** Requests that are answered with a packet. */

import { readPacket } from "./packet-format.js";
import { request } from "./requests.js";
import { routeUrl } from "./urls.js";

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
