/** Hands each element that Dash marks as a widget to the module of its name. */

import { compare } from "./features/compare/compare.js";
import { exportButton } from "./features/export/export.js";
import { gallery } from "./features/gallery/gallery.js";
import { lesson } from "./features/lessons/lesson.js";
import { courseIndex } from "./features/lessons/progress.js";
import { runs } from "./features/lessons/runs.js";
import { sketch } from "./features/lessons/sketch.js";
import { scores } from "./features/scores/panel.js";
import { ownShelf } from "./features/uploads/library.js";
import { uploads } from "./features/uploads/uploads.js";
import { copyBox } from "./lib/copy-box.js";
import { helpLine } from "./views/controls/help-line.js";
import { interfere } from "./views/controls/interfere.js";
import { controls } from "./views/controls/panel.js";
import { siteActions } from "./views/header.js";
import { map } from "./views/map/map.js";
import { costCurve } from "./views/panels/cost-curve.js";
import { details } from "./views/panels/details.js";
import { inspector } from "./views/panels/inspector.js";
import { difference, matrices } from "./views/panels/matrices.js";
import { original } from "./views/panels/original.js";
import { mountPlayer } from "./views/player.js";
import { notes, status } from "./views/status.js";
import { transport } from "./views/transport.js";

/**
 * Brings an element to life. The signal fires when the element leaves the page.
 * @template [Props=unknown]
 * @typedef {(element: HTMLElement, props: Props, signal: AbortSignal) => void} Widget
 */

/** @type {Record<string, Widget<any>>} */
const WIDGETS = {
  compare,
  controls,
  copy: copyBox,
  "cost-curve": costCurve,
  course: courseIndex,
  details,
  difference,
  export: exportButton,
  gallery,
  "help-line": helpLine,
  inspector,
  interfere,
  lesson,
  map,
  matrices,
  notes,
  original,
  "own-shelf": ownShelf,
  player: mountPlayer,
  scores,
  runs,
  site: siteActions,
  sketch,
  status,
  transport,
  uploads,
};

/** @type {Map<HTMLElement, AbortController>} */
const mounted = new Map();

function synchronise() {
  for (const [element, life] of mounted) {
    if (element.isConnected) continue;
    life.abort();
    mounted.delete(element);
  }
  for (const element of document.querySelectorAll("div[data-widget]")) {
    if (!(element instanceof HTMLElement) || mounted.has(element)) continue;
    const life = new AbortController();
    const { widget = "", props = "null" } = element.dataset;
    mounted.set(element, life);
    WIDGETS[widget](element, JSON.parse(props) ?? {}, life.signal);
  }
}

/** @param {Node} node */
function holdsWidget(node) {
  return node instanceof Element && node.matches("[data-widget], :has([data-widget])");
}

new MutationObserver((records) => {
  const moved = records.flatMap(({ addedNodes, removedNodes }) => [...addedNodes, ...removedNodes]);
  if (moved.some(holdsWidget)) synchronise();
}).observe(document.body, { childList: true, subtree: true });
synchronise();
