/** Every file that a run can be saved as. */

/** @import { Task } from "../../lib/task-runner.js" */
/** @import { Player, Shown } from "../../run/player.js" */

import { formatIndices } from "../../lib/link.js";
import { sleep } from "../../lib/live.js";
import { request } from "../../lib/requests.js";
import { say } from "../../lib/translation.js";
import { routeUrl } from "../../lib/urls.js";
import { withNewPoints } from "../placing/new-points.js";
import { animation } from "./animation.js";

/**
 * @typedef {object} Download
 * @property {string} file how the file's name ends
 * @property {string} label
 * @property {string} about
 * @property {((task: Task) => Promise<Blob>) | null} make null while it is not on offer
 * @property {Node} [note] goes under its row of cards
 */

/** As in `app/features/export/matrices.py`. */
const MAX_MATRIX_POINTS = 2000;

/**
 * @param {Player} player
 * @param {Shown} shown
 * @returns {Download}
 */
export function gif(player, shown) {
  const make = async (/** @type {Task} */ task) => {
    await waitForEnd(shown, task);
    return animation(player, shown, task);
  };
  const about = say("The map’s motion, as a picture that plays");
  return { file: "run.gif", label: "GIF", about, make: shown.scene.iterations ? make : null };
}

/**
 * @param {Player} player
 * @param {Shown} shown
 * @returns {Download[]}
 */
export function tables(player, shown) {
  const { scene } = shown;
  const selected = player.colouring.picked() ?? [];
  const annotated = { link: player.annotatedLink };
  const everyRow = { ...annotated, ...withNewPoints(player) };
  const { selection, about } = matrixPoints(shown, selected);
  return [
    {
      file: "map.csv",
      label: say("The map"),
      about: say("Every row and column, with this frame’s coordinates"),
      make: fromServer("map.csv", shown, undefined, everyRow),
    },
    {
      file: "map.xlsx",
      label: say("As a workbook"),
      about: say("The same table as xlsx, where text stays text"),
      make: fromServer("map.xlsx", shown, undefined, everyRow),
    },
    {
      file: "selection.csv",
      label: say("The selection"),
      about: selected.length
        ? say("Selected rows: {count}", { count: selected.length })
        : say("Lasso some points, or pick a class in the legend"),
      make: selected.length ? fromServer("map.csv", shown, selected, annotated) : null,
    },
    {
      file: "cost.csv",
      label: say("Cost history"),
      about: say("{cost} on each frame of the run", { cost: scene.method.cost }),
      make: (task) => costHistory(shown, task),
    },
    ...["p", "q"].map((name, side) => ({
      file: `${name}.csv`,
      label: scene.method.matrices[side],
      about,
      make: fromServer(`${name}.csv`, shown, selection),
    })),
  ];
}

/**
 * Which points P and Q are given for.
 * @param {Shown} shown
 * @param {number[]} selected
 */
function matrixPoints({ scene }, selected) {
  const most = MAX_MATRIX_POINTS;
  if (scene.data.points <= most) {
    return { about: say("The whole matrix, {count} × {count}", { count: scene.data.points }) };
  }
  if (selected.length && selected.length <= most) {
    const about = say("True values for the selection, {count} × {count}", {
      count: selected.length,
    });
    return { selection: selected, about };
  }
  const about = say(
    "True values for a sample of {count} points. Select up to {most} to choose them.",
    { count: scene.sample.length, most },
  );
  return { selection: [...scene.sample.toSorted()], about };
}

/**
 * @param {string} name a table of `app/features/export/routes.py`
 * @param {Shown} shown
 * @param {number[]} [selection]
 * @param {Record<string, string>} [more] for the request
 */
function fromServer(name, { run, frame }, selection, more) {
  return async (/** @type {Task} */ { signal }) => {
    const points = selection && { selection: formatIndices(selection) };
    const url = routeUrl(`/export/${name}`, {
      link: run.link,
      iteration: frame.iteration,
      ...points,
      ...more,
    });
    const { positions } = run.frames[run.indexAt(frame.iteration)]; // exact by now
    return (await request(url, { method: "POST", body: positions.slice(), signal })).blob();
  };
}

/**
 * @param {Shown} shown
 * @param {Task} task
 */
async function costHistory(shown, task) {
  await waitForEnd(shown, task);
  const lines = shown.run.frames.map(({ iteration, cost }) => `${iteration},${cost}\r\n`);
  return new Blob(["iteration,cost\r\n", ...lines], { type: "text/csv" });
}

/**
 * @param {Shown} shown
 * @param {Task} task
 */
export async function waitForEnd({ run }, { signal, report }) {
  run.wantWhole();
  while (run.state === "running") {
    report(say("Waiting for the run to end"), run.arrived / (run.last || 1));
    await sleep(100);
    signal.throwIfAborted();
  }
}
