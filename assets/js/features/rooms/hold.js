/** Holding the colours or the run back while a question is open. `hold.css` hides the rest. */

/** @import { Player } from "../../run/player.js" */

import { stored } from "../../lib/storage.js";
import { heldBack } from "./room.js";
import { playersOnShow } from "./view.js";

/**
 * What the page showed before it was held.
 * @typedef {object} Held
 * @property {string} [colour]
 * @property {boolean} [images]
 * @property {boolean} [labels] which name a user's groups whatever the colour
 * @property {number} [isolated]
 * @property {number | null} [frame] null if it was playing
 */

/** The address follows the page while it is held, so after a reload only this knows. */
const memory = stored("sessionStorage", "tsne-playground.held.1");
const root = document.documentElement;

/** Hold back what the question asks for, from whatever the page now shows, or give it back. */
export function applyHold() {
  const [hold, before = "none"] = [heldBack(), root.dataset.held];
  if (hold === "none" && before === "none") return;
  const [player] = playersOnShow();
  if (hold !== before) {
    if (before !== "none") giveBack(player, before);
    if (hold === "none") delete root.dataset.held;
    else root.dataset.held = hold;
  }
  if (player && hold === "colours") holdColours(player);
  if (player && hold === "run") holdRun(player);
}

/** @param {Player} player */
function holdColours({ look, focus }) {
  if (look.colour !== "none") remember({ colour: look.colour });
  if (look.images) remember({ images: true });
  if (look.labels) remember({ labels: true });
  if (focus.isolated !== null) remember({ isolated: focus.isolated });
  [look.colour, look.images, look.labels, focus.isolated] = ["none", false, false, null];
}

/** @param {Player} player */
function holdRun({ clock }) {
  const { playing, position } = clock.state;
  if (playing || position > 0) remember({ frame: playing ? null : position });
  clock.seek(0);
}

/**
 * A run that had finished plays again from its start, since that is what there is to see.
 * @param {Player | undefined} player
 * @param {string} hold
 */
function giveBack(player, hold) {
  const { colour, images, labels, isolated, frame } = recall();
  memory.write("");
  if (!player) return;
  const { look, focus, clock } = player;
  if (hold === "colours") {
    if (look.colour === "none") look.colour = colour ?? "none";
    look.images ||= Boolean(images);
    look.labels ||= Boolean(labels);
    focus.isolated ??= isolated ?? null;
  } else if (frame && frame < clock.end) clock.seek(frame);
  else clock.start();
}

/** @returns {Held} */
function recall() {
  return JSON.parse(memory.read() || "{}");
}

/** @param {Held} more */
function remember(more) {
  memory.write(JSON.stringify({ ...recall(), ...more }));
}
