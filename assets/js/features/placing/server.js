/** What the page asks of `app/features/placing/routes.py`. */

/** @import { Task } from "../../lib/task-runner.js" */

import { fetchPacket } from "../../lib/packets.js";
import { fetchJson, retry } from "../../lib/requests.js";
import { deleteUpload, sendFiles } from "../uploads/server.js";

/**
 * @typedef {object} Offer the ways in which a run can take new points
 * @property {string | null} refusal why its method cannot
 * @property {number} points
 * @property {number | null} pointsForHoldingOut the map's size at which some rows are left over
 * @property {{ maxDigits: number, maxPlaces: number } | null} pad where a digit can be drawn
 * @property {number} maxRows
 * @property {number} maxBytes
 *
 * @typedef {object} Placement each array has a row for each new point
 * @property {Float32Array} positions
 * @property {Int32Array} neighbours the nearest old points in the data
 * @property {Int32Array | null} votes the class that most of those have
 * @property {Float64Array | null} agreement the share that have it
 * @property {Uint8Array} foreign 1 if it is like nothing on the map
 * @property {string[] | null} labels the class that it came with
 * @property {string[] | null} names
 * @property {Uint8Array | null} pixels
 * @property {string[]} notes
 */

/**
 * Ask again while the server is busy, until the signal fires.
 * @template Packet
 * @param {string} route
 * @param {Record<string, string | number>} values
 * @param {AbortSignal} signal
 * @returns {Promise<Packet>}
 */
export function ask(route, values, signal) {
  return retry(() => fetchPacket(`/placing/${route}`, values, { signal }));
}

/**
 * Store a file as an upload, and give the `new` of a link that adds its rows. A file that does not
 * suit the data is not kept.
 * @param {File} file
 * @param {string} link
 * @param {Task} task
 * @returns {Promise<string>}
 */
export async function sendNewRows(file, link, task) {
  const upload = await sendFiles(file, undefined, task);
  try {
    return await retry(() =>
      fetchJson(`/placing/files/${upload.id}`, { link }, { method: "POST" }),
    );
  } catch (error) {
    await deleteUpload(upload);
    throw error;
  }
}
