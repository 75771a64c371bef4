/** P beside Q, and P − Q; or, for another method, its own pair of matrices. */

/** @import { Widget } from "../../lib/widgets.js" */
/** @import { Player } from "../../run/player.js" */
/** @import { Scale } from "./heat.js" */

import { fill, h } from "../../lib/dom.js";
import { derived, live, watch } from "../../lib/live.js";
import { themeColours } from "../../lib/surface.js";
import { powerOfTen, rounded, say } from "../../lib/translation.js";
import { similarities } from "../../maths/similarity.js";
import { playerAround } from "../../run/player.js";
import { colourBar } from "../map/legend.js";
import { pointName } from "../map/point-card.js";
import { panelHeader } from "./frame.js";
import { differenceScale, sharedScale } from "./heat.js";
import { cellExponent, Matrix } from "./matrix.js";
import { meaning } from "./meaning.js";

/** @type {WeakMap<import("../../run/player.js").Shown, Float32Array>} */
const onMapByFrame = new WeakMap();

/**
 * The sample's values on the frame on show, worked out once for all panels.
 * @param {import("../../run/player.js").Shown} shown
 */
export function sampleOnMap(shown) {
  const { frame, phase, scene } = shown;
  const values =
    onMapByFrame.get(shown) ??
    similarities(frame, scene.dims, phase.similarity, scene.sample, scene.sample);
  onMapByFrame.set(shown, values);
  return values;
}

/** @type {{ phase: import("../../run/types.js").Phase | null, target: Float32Array }} */
const preview = live({ phase: null, target: new Float32Array() });

/**
 * Show other values in place of a phase's P, as while its points are being edited.
 * @param {import("../../run/types.js").Phase | null} phase null ends the preview
 * @param {Float32Array} [target]
 */
export function previewTarget(phase, target = new Float32Array()) {
  Object.assign(preview, { phase, target });
}

/** @param {import("../../run/player.js").Shown} shown */
function targetOf({ phase }) {
  return preview.phase === phase ? preview.target : phase.target;
}

/** @type {Widget} */
export function matrices(element, _props, signal) {
  const player = playerAround(element);
  const scale = scaleOf(player, sharedScale);
  const titles = [h("h2"), h("h2")];
  const boxes = ["p-matrix", "q-matrix"].map((role) =>
    h("div", { class: "matrix", "data-role": role }),
  );
  const headings = [
    h("div", {}, titles[0], meaning(player, "data", signal)),
    h("div", {}, titles[1], meaning(player, "map", signal)),
  ];
  element.append(
    panelHeader(element, signal, ...headings),
    h("div", { class: "matrix-pair" }, ...boxes),
    caption(player, scale, signal),
  );

  const target = derived(
    () => [scale(), preview.target],
    () => player.shown && table(targetOf(player.shown), scale(), titles[0]),
  );
  const onMap = derived(
    () => [player.shown, scale()],
    () => player.shown && table(sampleOnMap(player.shown), scale(), titles[1]),
  );
  watch(
    signal,
    () => [player.shown?.scene],
    () => {
      const [inData, inMap] = player.shown?.scene.method.matrices ?? ["P", "Q"];
      fill(titles[0], inData);
      fill(titles[1], inMap);
    },
  );
  new Matrix(boxes[0], player, target, explainer(player), signal);
  new Matrix(boxes[1], player, onMap, explainer(player), signal);
}

/** @type {Widget} */
export function difference(element, _props, signal) {
  const player = playerAround(element);
  const scale = scaleOf(player, differenceScale);
  const box = h("div", { class: "matrix", "data-role": "difference-matrix" });
  element.append(box, caption(player, scale, signal));
  const errors = derived(
    () => [player.shown, scale(), preview.target],
    () => {
      if (!player.shown) return null;
      const target = targetOf(player.shown);
      const values = sampleOnMap(player.shown).slice();
      for (let i = 0; i < values.length; i++) values[i] = target[i] - values[i];
      return table(values, scale(), differenceName(player));
    },
  );
  new Matrix(box, player, errors, explainer(player), signal);
}

/**
 * "P − Q" where that is short enough for a tab.
 * @param {Player} player
 */
export function differenceName({ shown }) {
  const names = shown?.scene.method.matrices ?? ["P", "Q"];
  return names.every((name) => name.length === 1) ? names.join(" − ") : say("Error");
}

/**
 * @param {Player} player
 * @param {(phase: import("../../run/types.js").Phase) => Scale} make
 */
function scaleOf(player, make) {
  return derived(
    () => [player.shown?.phase, themeColours()],
    () => player.shown && make(player.shown.phase),
  );
}

/**
 * @param {Float32Array} values
 * @param {Scale | null} scale
 * @param {Element | string} title
 */
function table(values, scale, title) {
  const name = typeof title === "string" ? title : (title.textContent ?? "");
  return (
    scale && { values, scale, summary: say("{name}: a cell for each pair, by class", { name }) }
  );
}

/**
 * @param {Player} player
 * @param {() => Scale | null} scale
 * @param {AbortSignal} signal
 */
function caption(player, scale, signal) {
  const element = h("div", { class: "caption" });
  watch(
    signal,
    () => [scale()],
    () => {
      const [current, scene] = [scale(), player.shown?.scene];
      if (!current || !scene) return;
      const counts = { sample: scene.sample.length, points: scene.data.points };
      const exponent = cellExponent(counts.sample, current);
      fill(
        element,
        colourBar(current.colours, ...current.ends),
        counts.sample < counts.points && h("span", {}, say("sample: {sample} of {points}", counts)),
        Boolean(exponent) &&
          h(
            "span",
            { class: "factor" },
            say("numbers × {power}", { power: powerOfTen(exponent ?? 0) }),
          ),
      );
    },
  );
  return element;
}

/** @param {Player} player */
function explainer(player) {
  return (/** @type {number} */ row, /** @type {number} */ column) => {
    if (!player.shown) return [];
    const { scene } = player.shown;
    const at = row * scene.sample.length + column;
    const [inData, onMap] = [targetOf(player.shown)[at], sampleOnMap(player.shown)[at]];
    const pair = [row, column].map((rank) => pointName(scene.data, scene.sample[rank]));
    const lines = [inData, onMap, inData - onMap].map((value, i) => {
      const name = scene.method.matrices[i] ?? differenceName(player);
      return h("div", {}, `${name} = ${rounded(value, 4)}`);
    });
    return [h("strong", {}, pair.join(" · ")), ...lines];
  };
}
