/** The data itself, where it has two or three dimensions. */

/** @import { Widget } from "../../lib/widgets.js" */
/** @import { LayerMaker } from "../map/plot.js" */

import { derived, live, watch } from "../../lib/live.js";
import { say } from "../../lib/translation.js";
import { playerAround } from "../../run/player.js";
import { wholeView } from "../../run/view.js";
import { Gestures } from "../map/gestures.js";
import { boundingBox } from "../map/guides.js";
import { highlights, names } from "../map/highlights.js";
import { neighbourLines } from "../map/overlays.js";
import { Plot } from "../map/plot.js";

/** @typedef {(player: import("../../run/player.js").Player, signal: AbortSignal) => Node} Action */

/** @type {Action[]} */
const actions = [];

/** @param {Action} action goes in a corner of the data's view */
export function registerDataAction(action) {
  actions.push(action);
}

/** @type {LayerMaker[]} */
const backgrounds = [];

/** @param {LayerMaker} background goes under the points */
export function registerDataBackground(background) {
  backgrounds.push(background);
}

/** @type {Widget} */
export function original(element, _props, signal) {
  const player = playerAround(element);
  const view = () => player.shown?.scene.data.view;
  const subject = derived(
    () => [view(), player.colouring.paint()],
    () => {
      const points = view();
      return points ? { ...points, paint: player.colouring.paint() } : null;
    },
  );
  const viewer = live({ view: wholeView() });
  element.classList.add("plot");
  element.append(...actions.map((action) => action(player, signal)));
  const plot = new Plot(element, player, viewer, subject, signal);
  plot.surface.describe(say("The original data"));
  plot.under.push(boundingBox, ...backgrounds.map((make) => make(player, signal)));
  plot.over.push(neighbourLines(player), names(player), highlights(player));
  new Gestures(plot, () => (player.state.tool === "lasso" ? "lasso" : "pan"));
  watch(
    signal,
    () => [player.shown?.scene.data.key],
    () => Object.assign(viewer, { view: wholeView() }),
  );
}
