/**
 * Which names go on a map, and where. A survey finds each class's island now and then. Between
 * surveys a name rides on its island's points, and none may appear, so that nothing flickers.
 */

/** @import { Island } from "../../maths/islands.js" */
/** @import { Classes } from "../../run/columns.js" */
/** @import { Box } from "./boxes.js" */

import { centreOf, findIslands } from "../../maths/islands.js";
import { classSizes } from "../../run/paint.js";
import { boxAround, overlap } from "./boxes.js";

/**
 * @typedef {object} Label
 * @property {Classes} column
 * @property {Island} island
 * @property {number} points in its whole class
 * @property {string} name as it is written
 * @property {number} width
 * @property {number | null} slot 0 is on the island, −1 above it and 1 below; null while hidden
 * @property {number} aside the slot, clear of points, beside an island that its name would hide; or 0
 * @property {number[]} lag how far it trails its place, since a survey moved that
 * @property {Box} box
 *
 * @typedef {object} View
 * @property {Float32Array} screen
 * @property {number} dims
 * @property {number} radius of a point
 * @property {import("../../maths/islands.js").Size} size
 *
 * @typedef {object} Source
 * @property {Classes} column
 * @property {(label: number) => boolean} insistsOn such a class is named even if it lies everywhere
 * @property {(label: number) => boolean} [omits]
 * @property {(name: string) => string} [brief] stands in for a name that would hide its island
 */

export const LABEL_HEIGHT = 19;
/** A name needs more to appear than to stay. */
const SEPARATION = { toAppear: 0.24, toStay: 0.16 };
const CLEARANCE = { toAppear: 5, toStay: 0.5 };
const SMALL_SPREAD = { toAppear: 10, toStay: 13 };
const MAX_LENGTH_WEIGHED = 2;
const POINTS_COVERED = { toAppear: 0, toStay: 2 };
/** Failing a clear place, a name may cover this share of as many points as it names. */
const SHARE_COVERED = { toAppear: 0.15, toStay: 0.25 };
const FEW_POINTS = 60;
const MAX_POINTS_CHECKED = 3000;
/** Up to this many names may all be written. Of more, only a few are, until a zoom leaves fewer. */
const MAX_NAMES = 40;
const SQUARE_PIXELS_A_NAME = 20_000;
const MAX_LAG_PIXELS = 60;
const CATCHING_UP = 0.88;

export class LabelLayout {
  /** @type {Label[]} those with first claim to room come first */
  #labels = [];

  get shown() {
    return this.#labels.filter(({ slot }) => slot !== null);
  }

  /**
   * Find the islands afresh, and let any name that has room appear.
   * @param {Source[]} sources
   * @param {View} view
   * @param {(name: string) => number} widthOf
   * @param {boolean} glides whether names are to ease into their new places
   */
  survey(sources, view, widthOf, glides) {
    const before = new Map(this.shown.map((label) => [label, middleOf(label.box)]));
    this.#labels = sources.flatMap((source) => this.#labelsOf(source, view, widthOf));
    for (const label of this.#labels) label.lag = [0, 0];
    this.#place(view, true);
    if (!glides) return;
    for (const label of this.shown) {
      const now = middleOf(label.box);
      const lag = before.get(label)?.map((value, axis) => value - now[axis]);
      if (lag && Math.hypot(...lag) < MAX_LAG_PIXELS * view.size.unit) label.lag = lag;
    }
    this.#place(view, false);
  }

  /**
   * Move the names with their points. One that runs into another gives way, or hides.
   * @param {View} view
   */
  follow(view) {
    for (const label of this.#labels) label.lag = label.lag.map((pixels) => pixels * CATCHING_UP);
    this.#place(view, false);
  }

  /**
   * @param {Source} source
   * @param {View} view
   * @param {(name: string) => number} widthOf
   * @returns {Label[]}
   */
  #labelsOf({ column, insistsOn, omits, brief }, view, widthOf) {
    const { screen, dims, size } = view;
    const mine = this.#labels.filter((label) => label.column === column);
    const earlier = new Map(mine.map((label) => [label.island.label, label]));
    const sizes = classSizes(column);
    const priority = (/** @type {number} */ label) =>
      label === column.blank || omits?.(label)
        ? 0
        : 2 * Number(insistsOn(label)) + Number(sizes[label] > 1);
    const islands = findIslands(
      screen,
      { labels: column.labels, sizes, priority },
      { ...size, dims },
      new Map(mine.map(({ island }) => [island.label, island])),
    );
    const labels = islands.flatMap((island) => {
      const known = earlier.get(island.label);
      const least = SEPARATION[known && known.slot !== null ? "toStay" : "toAppear"];
      if (island.separation < least && !insistsOn(island.label)) return [];
      const fresh = { column, slot: null, aside: 0, lag: [0, 0], box: boxAround([0, 0], 0, 0) };
      const [name, points] = [column.classes[island.label], sizes[island.label]];
      const label = Object.assign(known ?? fresh, { island, points, name, width: widthOf(name) });
      let aside = asideOf(label, view);
      if (aside === null && brief) {
        Object.assign(label, { name: brief(name), width: widthOf(brief(name)) });
        aside = asideOf(label, view);
      }
      return Object.assign(label, { aside: aside ?? 0 });
    });
    const rank = (/** @type {Label} */ { island, slot }) =>
      (insistsOn(island.label) ? 0 : 2) + Number(slot === null);
    return labels.sort((a, b) => rank(a) - rank(b));
  }

  /**
   * @param {View} view
   * @param {boolean} isSurvey whether names may appear, or move to a better slot
   */
  #place(view, isSurvey) {
    const { width, height, unit } = view.size;
    const few = Math.max(8, (width * height) / (SQUARE_PIXELS_A_NAME * unit ** 2));
    const most = this.#labels.length <= MAX_NAMES ? MAX_NAMES : few;
    const shown = this.shown;
    /** @type {Set<Label>} */
    const placed = new Set();
    for (const label of isSurvey ? this.#labels : shown) {
      const centre = centreOf(label.island, view.screen);
      const best = view.dims === 1 ? [-1, -2, 1] : [label.aside, 0, -1, 1];
      const slots = isSurvey || label.slot === null ? best : [label.slot, ...best];
      const isFree = (/** @type {number} */ slot) => {
        const isMove = isSurvey && slot !== label.slot;
        const clearance = CLEARANCE[isMove ? "toAppear" : "toStay"] * unit;
        const box = boxOf(label, centre, slot, view, clearance);
        // A name that is only bettering its slot must not push out one that is yet to be placed.
        const rivals = isMove && label.slot !== null ? [...placed, ...shown] : [...placed];
        return (
          box.top >= 0 &&
          box.bottom <= height &&
          !rivals.some((other) => other !== label && overlap(box, other.box))
        );
      };
      const isInView =
        centre.x >= 0 && centre.x <= width && (placed.size < most || label.slot !== null);
      label.slot = (isInView ? slots.find(isFree) : null) ?? null;
      if (label.slot === null) continue;
      label.box = boxOf(label, centre, label.slot, view, 0);
      placed.add(label);
    }
  }
}

/**
 * A label's `aside`, or null if its name would hide its island and has no room beside it.
 * @param {Label} label
 * @param {View} view
 */
function asideOf(label, view) {
  const { screen, dims, size } = view;
  const [centre, count] = [centreOf(label.island, screen), screen.length / 3];
  const small = SMALL_SPREAD[label.aside ? "toStay" : "toAppear"] * size.unit;
  if (dims === 1) return -1;
  const isWiderThan = (/** @type {number} */ spread) =>
    count > FEW_POINTS && centre.spread >= spread;
  // A long name would hide a band across a wider island too.
  const length = Math.min(label.width / (LABEL_HEIGHT * size.unit), MAX_LENGTH_WEIGHED);
  if (isWiderThan(small * Math.max(1, length))) return 0;
  const edge = CLEARANCE.toAppear * size.unit;
  const every = Math.ceil(count / MAX_POINTS_CHECKED);
  const coveredAt = (/** @type {number} */ aside) => {
    const { left, right, top, bottom } = boxOf(
      { ...label, aside, lag: [0, 0] },
      centre,
      aside,
      view,
      0,
    );
    let covered = 0;
    for (let at = 0; at < screen.length; at += 3 * every) {
      if (
        screen[at] > left &&
        screen[at] < right &&
        screen[at + 1] > top &&
        screen[at + 1] < bottom
      )
        covered += 1;
    }
    return top >= edge && bottom <= size.height - edge ? covered : Number.POSITIVE_INFINITY;
  };
  const sides = (label.aside > 0 ? [1, -1] : [-1, 1]).map((aside) => ({
    aside,
    covered: coveredAt(aside),
    turn: /** @type {"toStay" | "toAppear"} */ (aside === label.aside ? "toStay" : "toAppear"),
  }));
  const named = label.points / every;
  const clear = sides.find(({ covered, turn }) => covered <= POINTS_COVERED[turn]);
  if (clear || isWiderThan(small)) return clear?.aside ?? 0;
  return sides.find(({ covered, turn }) => covered <= SHARE_COVERED[turn] * named)?.aside ?? null;
}

/**
 * @param {Label} label
 * @param {ReturnType<typeof centreOf>} centre
 * @param {number} slot
 * @param {View} view
 * @param {number} clearance added on every side
 */
function boxOf({ width, aside, lag }, centre, slot, { radius, size }, clearance) {
  const height = LABEL_HEIGHT * size.unit;
  const step = height + (CLEARANCE.toAppear + 1) * size.unit;
  const first = aside ? 2 * centre.spread + radius + height / 2 + 3 * size.unit : step;
  const drop = Math.sign(slot) * (first + (Math.abs(slot) - 1) * step);
  const x = Math.max(width / 2 + 2, Math.min(centre.x + lag[0], size.width - width / 2 - 2));
  return boxAround([x, centre.y + drop + lag[1]], width + 2 * clearance, height + 2 * clearance);
}

/** @param {Box} box */
export function middleOf({ left, right, top, bottom }) {
  return [(left + right) / 2, (top + bottom) / 2];
}
