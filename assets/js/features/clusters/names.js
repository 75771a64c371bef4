/** The link's names. Each edit has the server make a new record, whose id the link then carries. */

/** @import { Player } from "../../run/player.js" */

import { h, textButton } from "../../lib/dom.js";
import { watch } from "../../lib/live.js";
import { BUSY, fetchJson, retry } from "../../lib/requests.js";
import { say } from "../../lib/translation.js";

/**
 * `app/features/clusters/routes.py` writes a `Group`, and reads an `Edit`.
 *
 * @typedef {object} Group
 * @property {string} name
 * @property {number[]} points those of its rows that are on this map
 * @property {number} rows how many it has in all
 *
 * @typedef {{ edit: "give", name: string, selection: string }
 *   | { edit: "rename", name: string, to: string }
 *   | { edit: "remove", name: string }} Edit
 */

/**
 * Rejects with a `RequestError`.
 * @param {Player} player
 * @returns {Promise<Group[]>}
 */
export async function listNames(player) {
  return player.look.names ? ask(player) : [];
}

/**
 * Rejects with a `RequestError`, and then nothing has changed.
 * @param {Player} player
 * @param {Edit} edit
 */
export async function editNames(player, edit) {
  useRecord(player, await ask(player, { method: "POST", body: JSON.stringify(edit) }));
}

/**
 * A way to let go of names that cannot be shown. The legend says why they cannot.
 * @type {import("../../views/status.js").Note}
 */
export function namesNote(notes, player, signal) {
  const { look, colouring } = player;
  const drop = textButton(say("Go on without the names"), () => useRecord(player, ""), "btn-link");
  const note = notes.appendChild(h("span", { class: "lost-names" }, drop));
  watch(
    signal,
    () => [look.names, colouring.problem, colouring.namedGroups()],
    () => {
      note.hidden = !(look.names && colouring.problem && !colouring.namedGroups());
    },
  );
}

/**
 * @param {Player} player
 * @param {string} record its id, or "" for no names
 */
function useRecord({ look, focus, colouring }, record) {
  if (look.colour === "names") {
    // A class is known by its place among the names, which an edit may change.
    if (focus.isolated !== null) {
      Object.assign(focus, { selection: colouring.picked(), isolated: null });
    }
    if (!record) colouring.choose("class");
  }
  look.names = record;
}

/**
 * @template Answer
 * @param {Player} player
 * @param {RequestInit} [options]
 * @returns {Promise<Answer>}
 */
function ask({ annotatedLink: link }, options) {
  return retry(
    () => fetchJson("/names", { link }, options),
    (reason) => {
      if (reason.status !== BUSY) throw reason;
    },
  );
}
