/** Finding points by their names and by their annotations' values. */

/** @import { Column } from "./columns.js" */
/** @import { Data } from "./types.js" */

import { matching, plain } from "../lib/text-search.js";
import { hasClasses } from "./columns.js";
import { classSizes } from "./paint.js";

/**
 * A value of the annotation `title`, or with no title a point, whose `name` is empty if it has none.
 * @typedef {{ name: string, title: string, size: number, points: () => number[] }} Hit
 */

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
    this.#names = data.names?.map(plain) ?? [];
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
      } else if (values && Number.isFinite(number)) {
        const equal = where((i) => values[i] === number);
        for (const index of equal) isMatch[index] = 1;
        if (equal.length)
          hits.push({ name: wanted, title, size: equal.length, points: () => equal });
      }
    }
    const named = data.names ? matching(this.#names, wanted) : this.#numbered(wanted);
    // A point's mere number is offered, but it does not join the points that have that value.
    if (data.names || !hits.length) for (const index of named) isMatch[index] = 1;
    for (const index of named.slice(0, MAX_HITS)) {
      hits.push({ name: data.names?.[index] ?? "", title: "", size: 1, points: () => [index] });
    }
    const isPartial = (/** @type {Hit} */ { name }) => Number(plain(name) !== wanted);
    hits.sort((a, b) => isPartial(a) - isPartial(b));
    return { points: where((i) => isMatch[i]), hits: hits.slice(0, MAX_HITS) };
  }

  /**
   * The point that goes by this number, as "7" or "point 7", in data with no names.
   * @param {string} wanted
   */
  #numbered(wanted) {
    const index = Number(wanted.match(/^(?:p\S+ )?(\d+)$/)?.[1]) - 1;
    return index >= 0 && index < this.#data.points ? [index] : [];
  }
}
