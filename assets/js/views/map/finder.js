/** Search: it marks every point whose name or annotation holds what is typed. */

/** @import { Hit } from "../../run/search.js" */
/** @import { Player } from "../../run/player.js" */
/** @import { Data } from "../../run/types.js" */
/** @import { Entry } from "./search-list.js" */

import { menu, textButton } from "../../lib/dom.js";
import { Restartable } from "../../lib/latest.js";
import { closePopup } from "../../lib/popup.js";
import { say, sayPlural } from "../../lib/translation.js";
import { canFetch, fetchColumn } from "../../run/columns.js";
import { SearchIndex } from "../../run/search.js";
import { waiting } from "../waiting.js";
import { pointName } from "./point-card.js";
import { searchList } from "./search-list.js";

/** @type {WeakMap<Data, Map<string, import("../../run/columns.js").Column>>} */
const fetched = new WeakMap();

/**
 * The search's panel. Its marks last for as long as it is open.
 * @param {Player} player
 * @param {HTMLButtonElement} button opens it
 */
export function finder(player, button) {
  const opening = new Restartable();
  const onClose = () => {
    opening.abort();
    player.focus.matches = null;
  };
  const panel = menu(button, () => content(player, opening.restart()), onClose);
  panel.classList.add("finder");
  return panel;
}

/**
 * @param {Player} player
 * @param {AbortSignal} signal
 */
function content(player, signal) {
  const { focus, shown, colouring } = player;
  if (!shown) return [];
  const index = new SearchIndex(shown.scene.data);
  index.add(colouring.own());
  index.add(colouring.namedGroups());
  const select = (/** @type {number[] | null} */ selection) =>
    Object.assign(focus, { selection, isolated: null, point: null });
  const selectAll = textButton("", undefined, "btn-primary");
  selectAll.onclick = () => {
    select(focus.matches);
    closePopup();
  };

  /**
   * @param {Hit} hit
   * @returns {Entry}
   */
  const entryOf = ({ name, title, size, points }) => ({
    name: name || pointName(shown.scene.data, points()[0]),
    note: title && `${title} · ${sayPlural("one point", "{count} points", { count: size })}`,
    choose: () => (size > 1 ? select(points()) : Object.assign(focus, { point: points()[0] })),
  });
  const { input, list, status, update } = searchList(
    say("A name, or an annotation’s value"),
    (wanted) => {
      const { points, hits } = wanted ? index.find(wanted) : { points: [], hits: [] };
      focus.matches = points.length ? points : null;
      selectAll.hidden = !points.length;
      selectAll.textContent = sayPlural("Select the match", "Select all {count}", {
        count: points.length,
      });
      return { entries: hits.map(entryOf), unlisted: 0 };
    },
  );

  const wait = waiting();
  const known = fetched.get(shown.scene.data) ?? new Map();
  fetched.set(shown.scene.data, known);
  const arrivals = searchable(player, shown.scene.data).map(async (colour) => {
    const column = known.get(colour) ?? (await fetchColumn(player, colour, () => !signal.aborted));
    if (column && colour !== "clusters") known.set(colour, column);
    index.add(column);
  });
  Promise.allSettled(arrivals).then((results) => {
    if (signal.aborted) return;
    update();
    const failure = results.find((result) => result.status === "rejected");
    if (failure) wait.textContent = failure.reason.message;
    else wait.remove();
  });
  return [input, list, status, wait, selectAll];
}

/**
 * The annotations that the player does not hold already.
 * @param {Player} player
 * @param {Data} data
 */
function searchable({ source, colouring }, data) {
  const colours = data.annotations
    .map(({ colour }) => colour)
    .filter((colour) => colour !== data.colour);
  if (colouring.colour === "clusters") colours.push("clusters");
  return colours.filter((colour) => canFetch(source, colour));
}
