/** Which maps do best on a score. */

/** @import { Entry } from "../../run/source.js" */
/** @import { Cell } from "./cell.js" */

/** Scores that are written alike share the lead. */
const GRAIN = 1000;

/**
 * The cells with the best score. There are none until every map is scored, none when they are
 * scored against different distances, and none when all tie.
 * @param {Cell[]} cells
 * @param {Entry} entry
 */
export function leaders(cells, { name, higherIsBetter }) {
  const running = cells.filter(({ canRun }) => canRun);
  if (!running.every(({ isRanked, scoring }) => isRanked && scoring.isCurrent)) return [];
  const merits = running.map(({ scoring }) => {
    const value = scoring.report?.values[name] ?? null;
    return value === null ? -Infinity : Math.round(value * GRAIN) * (higherIsBetter ? 1 : -1);
  });
  const best = running.filter((_, i) => merits[i] === Math.max(...merits));
  return best.length < running.length ? best : [];
}

/**
 * What decides the leaders, for `watch`.
 * @param {Cell[]} cells
 */
export function standings(cells) {
  return cells.flatMap(({ scoring, state, canRun }) => [
    state.spec,
    canRun,
    scoring.report,
    scoring.isCurrent,
  ]);
}
