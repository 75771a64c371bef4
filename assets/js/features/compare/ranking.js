/** Which maps do best on a score. */

/** @import { Entry } from "../scores/scoring.js" */
/** @import { Cell } from "./cell.js" */

/** Scores that are written alike share the lead. */
const GRAIN = 1000;

/**
 * Nobody leads until every map is scored, nor between real and shuffled data, nor in a dead heat.
 * @param {Cell[]} cells
 * @param {Entry} entry
 */
export function leaders(cells, { name, higherIsBetter }) {
  const running = cells.filter(({ canRun }) => canRun);
  const isOneData = new Set(running.map(({ state }) => state.spec.isShuffled)).size === 1;
  if (!isOneData || !running.every(({ scoring }) => scoring.isCurrent)) return [];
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
