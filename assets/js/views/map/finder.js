/** Search: it marks every point whose name or annotation holds what is typed. */

/** @import { Column } from "../../run/columns.js" */
/** @import { Player } from "../../run/player.js" */
/** @import { Data } from "../../run/types.js" */
/** @import { Entry } from "./search-list.js" */

import { menu, textButton } from "../../lib/dom.js";
import { Restartable } from "../../lib/latest.js";
import { closePopup } from "../../lib/popup.js";
import { say, sayPlural } from "../../lib/translation.js";
import { canFetch, fetchColumn, hasClasses } from "../../run/columns.js";
import { classSizes } from "../../run/paint.js";
import { waiting } from "../waiting.js";
import { pointName } from "./point-card.js";
import { matching, plain, searchList } from "./search-list.js";

/** @typedef {{ name: string, title: string, size: number, points: () => number[] }} Hit */

const MAX_HITS = 6;

/** The names and values of some points, ready to be searched. */
export class SearchIndex {
  #data;
  #names;
  /** @type {{ column: Column, texts: string[], sizes: Uint32Array | null }[]} */
  #columns = [];

  /** @param {Data} data */
  constructor(data) {
    this.#data = data;
    this.#names = Array.from({ length: data.points }, (_, i) => plain(pointName(data, i)));
  }

  /** @param {Column | null} column */
  add(column) {
    if (!column) return;
    const texts = column.classes?.map((name, label) => (label === column.blank ? "" : plain(name)));
    this.#columns.push({
      column,
      texts: texts ?? [],
      sizes: hasClasses(column) ? classSizes(column) : null,
    });
  }

  /**
   * Every point that matches, and the first few values and names that do. A number must be equal.
   * @param {string} wanted plain, and not empty
   */
  find(wanted) {
    const data = this.#data;
    const isMatch = new Uint8Array(data.points);
    const where = (/** @type {(index: number) => unknown} */ test) =>
      [...isMatch.keys()].filter(test);
    const number = Number(wanted.replace(",", "."));
    /** @type {Hit[]} */
    const hits = [];
    for (const { column, texts, sizes } of this.#columns) {
      const { title, classes = [], labels, values } = column;
      if (labels && sizes) {
        const found = matching(texts, wanted).filter((label) => sizes[label]);
        const isFound = new Set(found);
        for (let i = 0; i < labels.length; i++) if (isFound.has(labels[i])) isMatch[i] = 1;
        for (const label of found.slice(0, MAX_HITS)) {
          const points = () => where((i) => labels[i] === label);
          const isAName =
            sizes[label] === 1 && data.names?.[labels.indexOf(label)] === classes[label];
          if (!isAName) hits.push({ name: classes[label], title, size: sizes[label], points });
        }
      } else if (values?.includes(number)) {
        const equal = where((i) => values[i] === number);
        for (const index of equal) isMatch[index] = 1;
        if (equal.length)
          hits.push({ name: wanted, title, size: equal.length, points: () => equal });
      }
    }
    const named = data.names ? matching(this.#names, wanted) : this.#numbered(wanted, number);
    // A point's mere number is offered, but it does not join the points that have that value.
    if (data.names || !hits.length) for (const index of named) isMatch[index] = 1;
    for (const index of named.slice(0, MAX_HITS)) {
      hits.push({ name: pointName(data, index), title: "", size: 1, points: () => [index] });
    }
    const isPartial = (/** @type {Hit} */ { name }) => Number(plain(name) !== wanted);
    hits.sort((a, b) => isPartial(a) - isPartial(b));
    return { points: where((i) => isMatch[i]), hits: hits.slice(0, MAX_HITS) };
  }

  /**
   * The point that goes by this number, in data with no names.
   * @param {string} wanted
   * @param {number} number
   */
  #numbered(wanted, number) {
    const index = Number.isInteger(number) ? number - 1 : this.#names.indexOf(wanted);
    return index >= 0 && index < this.#data.points ? [index] : [];
  }
}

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
    name,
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
  const arrivals = searchable(player, shown.scene.data).map(async (colour) => {
    index.add(await fetchColumn(player, colour, () => !signal.aborted));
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
