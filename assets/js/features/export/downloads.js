/** Every file that a run can be saved as. */

/** @import { Task } from "../../lib/task-runner.js" */
/** @import { Plot } from "../../views/map/plot.js" */
/** @import { Player, Shown } from "../../run/player.js" */

import { formatIndices } from "../../lib/link.js";
import { sleep } from "../../lib/live.js";
import { request } from "../../lib/requests.js";
import { say } from "../../lib/translation.js";
import { routeUrl } from "../../lib/urls.js";
import { withNewPoints } from "../placing/new-points.js";
import { animation } from "./animation.js";
import { progressText } from "./caption.js";
import { asPng, figure, painted } from "./figure.js";
import { PRINT_DENSITY, plotAsSvg } from "./svg-painter.js";

/**
 * @typedef {object} Download
 * @property {string} file how the file's name ends
 * @property {string} label
 * @property {string} about
 * @property {((task: Task) => Promise<Blob>) | null} make null while it is not on offer
 */

/** As in `app/features/export/matrices.py`. */
const MAX_MATRIX_POINTS = 2000;

/**
 * @param {Plot} plot
 * @param {Shown} shown
 * @returns {Download[]}
 */
export function pictures(plot, shown) {
  const still = () => figure(plot, shown, plotAsSvg(plot), progressText(shown));
  const gif = async (/** @type {Task} */ task) => {
    await waitForEnd(shown, task);
    return animation(plot, shown, task);
  };
  return [
    {
      file: "map.png",
      label: "PNG",
      about: say("The map as you see it, with legend and caption"),
      make: async () => asPng(await painted(still(), PRINT_DENSITY)),
    },
    {
      file: "map.svg",
      label: "SVG",
      about: say("The same as vectors, for a paper or an editor"),
      make: async () => new Blob([still().svg], { type: "image/svg+xml" }),
    },
    {
      file: "run.gif",
      label: "GIF",
      about: say("The whole run, animated"),
      make: shown.scene.iterations ? gif : null,
    },
  ];
}

/**
 * @param {Player} player
 * @param {Shown} shown
 * @returns {Download[]}
 */
export function tables(player, shown) {
  const { scene } = shown;
  const faded = player.colouring.faded();
  const selected = faded ? [...faded.keys()].filter((i) => !faded[i]) : [];
  const { selection, about } = matrixPoints(shown, selected);
  return [
    {
      file: "map.csv",
      label: say("The map"),
      about: say("Every row and column, with this frame’s coordinates"),
      make: fromServer("map.csv", shown, undefined, withNewPoints(player)),
    },
    {
      file: "map.xlsx",
      label: say("As a workbook"),
      about: say("The same table as xlsx, where text stays text"),
      make: fromServer("map.xlsx", shown, undefined, withNewPoints(player)),
    },
    {
      file: "selection.csv",
      label: say("The selection"),
      about: selected.length
        ? say("Selected rows: {count}", { count: selected.length })
        : say("Lasso some points, or pick a class in the legend"),
      make: selected.length ? fromServer("map.csv", shown, selected) : null,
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
