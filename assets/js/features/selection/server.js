/** What the page asks of `app/features/selection/routes.py`. */

/** @import { Player } from "../../run/player.js" */

import { formatIndices } from "../../lib/link.js";
import { fetchPacket } from "../../lib/packets.js";
import { request, retry } from "../../lib/requests.js";
import { routeUrl } from "../../lib/urls.js";

/**
 * Wherever there are two values, the first is the group's and the second the others'.
 *
 * @typedef {{ group: number[], others?: number[] }} Groups the others default to all the rest
 *
 * @typedef {object} Compared
 * @property {string} key its `colour=`
 * @property {string} title
 * @property {number} auc
 *
 * @typedef {{ name: string, shares: number[] }} Class
 * @typedef {Compared & { classes: Class[], isDefining: boolean }} ClassContrast
 *
 * @typedef {object} Numbers
 * @property {boolean} isFeature
 * @property {(number | null)[]} medians
 * @property {number[]} gaps the share of points with no value
 * @property {number[]} range of the histograms
 * @property {number[][]} histograms
 *
 * @typedef {Compared & Numbers} NumberContrast
 * @typedef {ClassContrast | NumberContrast} Contrast
 * @typedef {{ text: string, share: number, other_share: number }} Word
 *
 * @typedef {object} Summary
 * @property {number[]} sizes
 * @property {Contrast[]} markers annotations and features, the most telling first
 * @property {Contrast[]} makeUp every annotation
 * @property {number[]} features the numbers of the most telling
 * @property {{ title: string, sides: Word[][] }[]} words
 * @property {Float32Array[]} images the two means, or none
 *
 * @typedef {object} Cohesion
 * @property {"sound" | "several" | "touching" | "no-gap" | "scattered" | "too-few" | "nearly-all"} verdict
 * @property {number} inside the share of their nearest neighbours that are among them
 * @property {number} clusters
 * @property {boolean} isSampled
 * @property {number | null} byChance what `inside` is for the tightest patch of noise, if that was asked
 * @property {string | null} partedBy the annotation that tells its two largest clusters apart
 * @property {string | null} touches the commonest class among their other neighbours
 *
 * @typedef {object} Trial another map, of a sample
 * @property {number} perplexity
 * @property {number} seed
 * @property {Float32Array} positions
 * @property {Uint8Array} members
 * @property {number} pieces the islands that the group forms by itself, or 0
 * @property {number} trials how many there are
 * @property {number} needed on how many the group must stay apart
 *
 * @typedef {object} Column
 * @property {string} title
 * @property {Float64Array | Int32Array} values for each row, in an order that suits sorting
 * @property {string[] | null} texts what each value stands for, unless they are plain numbers
 *
 * @typedef {{ points: Int32Array, columns: Column[] }} Rows
 */

/**
 * Ask again while the server is busy, until the signal fires.
 * @template Packet
 * @param {Player} player
 * @param {string} route
 * @param {Groups} groups
 * @param {AbortSignal} signal
 * @param {Record<string, string | number>} [values]
 * @returns {Promise<Packet>}
 */
export function ask(player, route, groups, signal, values) {
  const [query, body] = [{ link: player.annotatedLink, ...values }, bodyOf(groups)];
  return retry(() => fetchPacket(`/selection/${route}`, query, { method: "POST", body, signal }));
}

/**
 * @param {Player} player
 * @param {"summary" | "neighbours"} table
 * @param {Groups} groups
 */
export function fetchTable(player, table, groups) {
  return post(`/selection/${table}.csv`, { link: player.annotatedLink }, bodyOf(groups));
}

/**
 * Some points' whole rows, as Export gives them.
 * @param {Player} player
 * @param {number[]} points
 */
export async function fetchWholeRows(player, points) {
  await player.sharpen(() => true);
  const values = { link: player.annotatedLink, selection: formatIndices(points) };
  return post("/export/map.csv", values, player.shown?.frame.positions.slice());
}

/**
 * @param {string} path
 * @param {Record<string, string>} values
 * @param {BodyInit} [body]
 */
async function post(path, values, body) {
  return (await retry(() => request(routeUrl(path, values), { method: "POST", body }))).blob();
}

/** @param {Groups} groups */
function bodyOf({ group, others }) {
  return `group=${formatIndices(group)}${others ? `&others=${formatIndices(others)}` : ""}`;
}
