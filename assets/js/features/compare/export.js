/** Export in Compare: one figure of all the maps, and their scores as a table. */

/** @import { Task } from "../../lib/task-runner.js" */
/** @import { Subject } from "../export/figure.js" */
/** @import { Cell } from "./cell.js" */
/** @import { Cells } from "./cells.js" */

import { csvFile } from "../../lib/csv.js";
import { h } from "../../lib/dom.js";
import { sleep } from "../../lib/live.js";
import { RequestError } from "../../lib/requests.js";
import { say } from "../../lib/translation.js";
import { plotOf } from "../../views/map/map.js";
import { iterationText, searchInWords, settingsInWords, shortTitle } from "../export/caption.js";
import { offerExport } from "../export/dialog.js";

const POLL_MILLISECONDS = 100;
const DECIMALS = 6;

/**
 * @param {Cells} cells
 * @param {AbortSignal} signal
 */
export function offerComparisonExport(cells, signal) {
  const scores = {
    file: "scores.csv",
    label: say("Scores"),
    about: say("A row for each map, with this frame’s scores"),
    make: (/** @type {Task} */ task) => scoreFile(running(cells), task),
  };
  offerExport(
    {
      players: () => running(cells).map(({ player }) => player),
      subject: () => subjectOf(cells),
      name: () => `${shortTitle(cells.comparison.state.grid?.title ?? "")} ${say("comparison")}`,
      wholeRun: () => [],
      sections: (cards) => [h("h3", {}, say("Table, as CSV")), ...cards([scores])],
    },
    signal,
  );
}

/** @param {Cells} cells */
function running({ all }) {
  return all.filter(({ canRun }) => canRun);
}

/**
 * @param {Cells} cells
 * @returns {Subject | null}
 */
function subjectOf(cells) {
  const { state, clock } = cells.comparison;
  const drawn = running(cells);
  const maps = drawn.flatMap((cell) => {
    const { player } = cell;
    const plot = plotOf(player);
    return plot && player.shown && !player.state.pending ? [{ plot, title: titleOf(cell) }] : [];
  });
  const points = drawn[0]?.player.shown?.scene.data.points;
  if (!state.grid || !points || maps.length < drawn.length) return null;
  // A method may have a default of its own, so only what every map agrees on is listed.
  const own = drawn.flatMap((cell) => cell.state.spec.form.controls);
  const shared = state.grid.form.controls.filter(({ name, value }) =>
    own.every((control) => control.name !== name || control.value === value),
  );
  return {
    maps,
    headline: say("{data}, {points} points", { data: state.grid.title, points }),
    progress: clock.end ? iterationText(clock.iteration, clock.end) : "",
    settings: [
      ...settingsInWords({ ...state.grid.form, controls: shared }),
      ...searchInWords(drawn.map(({ player }) => player)),
    ],
  };
}

/**
 * A map that failed says so, since the caption and the other maps are of a later iteration.
 * @param {Cell} cell
 */
function titleOf({ title, player: { status, shown } }) {
  if (status !== "error" || !shown) return title;
  return `${title} · ${say("failed after iteration {iteration}", { iteration: shown.frame.iteration })}`;
}

/**
 * @param {Cell[]} cells
 * @param {Task} task
 */
async function scoreFile(cells, { signal, report }) {
  const scored = () => cells.filter(({ scoring }) => scoring.isCurrent).length;
  while (scored() < cells.length) {
    const failed = cells.find(({ scoring }) => scoring.error);
    if (failed) throw new RequestError(failed.scoring.error);
    report(say("Scoring…"), scored() / cells.length);
    await sleep(POLL_MILLISECONDS);
    signal.throwIfAborted();
  }
  const rows = cells.flatMap(scoreRow);
  return csvFile([Object.keys(rows[0]), ...rows.map(Object.values)]);
}

/** @param {Cell} cell */
function scoreRow(cell) {
  const { report } = cell.scoring;
  if (!report) return [];
  const { values, sampled, shown } = report;
  const scores = Object.entries(values).map(([name, x]) => [
    name,
    x && Number(x.toFixed(DECIMALS)),
  ]);
  return {
    map: titleOf(cell),
    data: shown.scene.data.title,
    points: shown.scene.data.points,
    iteration: shown.frame.iteration,
    ...Object.fromEntries(scores),
    estimated: sampled.filter((name) => name in values).join(" "),
    comparable: cell.isRanked ? "yes" : "no",
    link: shown.run.link,
  };
}
