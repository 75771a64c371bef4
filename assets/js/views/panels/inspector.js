/** The inspector: who a point is, who its neighbours are, and what pulls on it. */

/** @import { Widget } from "../../lib/widgets.js" */
/** @import { Facts } from "../../run/inspection.js" */
/** @import { Player } from "../../run/player.js" */

import { fill, h, iconButton } from "../../lib/dom.js";
import { watch, watchScoped } from "../../lib/live.js";
import { hideTooltip, showTooltip } from "../../lib/tooltip.js";
import { rounded, say, sayPlural } from "../../lib/translation.js";
import { playerAround } from "../../run/player.js";
import { pointCard, pointName } from "../map/point-card.js";
import { waiting } from "../waiting.js";
import { neighbourList } from "./neighbour-list.js";

/** @typedef {NonNullable<ReturnType<Player["inspection"]["findings"]>>} Findings */

/** The inspector as the Selection tab has it. A lesson's has no room to name the neighbours. */
export function inspectorWithNeighbours() {
  const names = { class: "inspector", "data-widget": "inspector", "data-role": "inspector" };
  return h("div", { ...names, "data-props": JSON.stringify({ hasNeighbours: true }) });
}

/** @type {Widget<{ hasNeighbours?: boolean }>} */
export function inspector(element, { hasNeighbours = false }, signal) {
  const player = playerAround(element);
  const { focus, inspection } = player;
  const [identity, tally] = [h("div", { class: "identity" }), h("div", { class: "tally" })];
  const bars = new RowBars(player);
  const neighbours = hasNeighbours && neighbourList(player, signal);
  const hint = h(
    "p",
    { class: "empty" },
    say("Click a point, on the map or in a matrix, to ask why it is there."),
  );
  const close = iconButton("close", say("Close"), () => Object.assign(focus, { point: null }));

  watchScoped(
    signal,
    () => [focus.point, inspection.facts, player.shown?.scene],
    (life) => {
      const data = player.shown?.scene.data;
      if (focus.point === null || !data) return fill(element, hint);
      const card = pointCard(player, data, focus.point, life);
      fill(identity, card, ...describe(inspection.facts), close);
      // The bars and the tally are another point's until this one's facts have come.
      if (inspection.facts) return fill(element, identity, bars.element, tally, neighbours);
      delete element.dataset.point;
      fill(element, identity, h("p", { class: "empty" }, waiting()));
    },
  );
  watch(
    signal,
    () => [inspection.findings()],
    () => {
      const findings = inspection.findings();
      if (!findings) return;
      element.dataset.point = String(findings.index);
      bars.draw(findings);
      fill(tally, ...keys(findings));
    },
  );
}

/** @param {Facts | null} facts */
function describe(facts) {
  if (!facts) return [];
  const { sigma, perplexity, features, annotations } = facts;
  const calibration = [
    sigma && h("div", {}, `σ = ${rounded(sigma[0])}`),
    perplexity !== null &&
      h("div", {}, say("perplexity {value}", { value: rounded(perplexity, 4) })),
  ];
  const strongest = features.map(({ name, value, high }) =>
    h("span", {}, `${high ? "↑" : "↓"} ${name} `, h("b", {}, rounded(value, 4))),
  );
  const annotated = annotations.map(({ name, value }) =>
    h("span", {}, `${name}: `, h("b", {}, value)),
  );
  return [
    h("div", { class: "calibration" }, ...calibration),
    h("div", { class: "features" }, ...annotated, ...strongest),
  ];
}

/**
 * The key to what the map draws around the point, with its numbers.
 * @param {Findings} findings
 */
function keys({ neighbours: { kept, missed, intruders }, forces }) {
  const key = (/** @type {string} */ kind, /** @type {string} */ text) =>
    h("span", { class: `key ${kind}` }, text);
  const counts = [
    key("kept", sayPlural("{count} kept", "{count} kept", { count: kept.length })),
    key("missed", sayPlural("{count} missed", "{count} missed", { count: missed.length })),
    key("false", sayPlural("{count} false", "{count} false", { count: intruders.length })),
  ];
  if (!forces)
    return [...counts, h("small", {}, say("Forces are drawn for t-SNE and symmetric SNE."))];
  const size = (/** @type {number[]} */ force) => ({ size: rounded(Math.hypot(...force), 2) });
  return [
    ...counts,
    key("pull", say("pull {size}", size(forces.attraction))),
    key("push", say("push {size}", size(forces.repulsion))),
    key("net", say("net {size}", size(forces.net))),
  ];
}

/** The point's row of P against its row of Q: its strongest neighbours, then the false ones. */
class RowBars {
  #columns = h("div", {
    class: "columns",
    role: "img",
    onpointerleave: () => this.#highlight(null),
  });
  #legend = h("div", { class: "caption" });
  element = h("div", { class: "row-bars" }, this.#legend, this.#columns);
  /** @type {number[]} */
  #points = [];
  #player;

  /** @param {Player} player */
  constructor(player) {
    this.#player = player;
  }

  /** @param {Findings} findings */
  draw({ row, mapRow, ranked, neighbours: { judged, kept, missed, intruders } }) {
    const columns = this.#columns;
    const points = [...new Set([...ranked, ...judged, ...intruders])];
    const tallest = Math.max(...points.flatMap((j) => [row[j], mapRow[j]]));
    this.#points = points;
    while (columns.children.length > points.length) columns.lastChild?.remove();
    while (columns.children.length < points.length) {
      const rank = columns.children.length;
      const light = (/** @type {PointerEvent} */ event) => this.#highlight(event, rank);
      columns.append(h("div", { onpointermove: light, onpointerdown: light }, h("i"), h("i")));
    }
    for (const [rank, j] of points.entries()) {
      const column = /** @type {HTMLElement} */ (columns.children[rank]);
      const verdicts = Object.entries({ kept, missed, false: intruders });
      column.className = verdicts.find(([, judged]) => judged.includes(j))?.[0] ?? "";
      column.style.cssText = `--data: ${row[j] / tallest}; --map: ${mapRow[j] / tallest}`;
    }
    const [inData, onMap] = this.#player.shown?.scene.method.matrices ?? [];
    const title = say("neighbour by neighbour, nearest first");
    if (this.#legend.textContent === `${inData}${onMap}${title}`) return;
    fill(
      this.#legend,
      h("b", { class: "data" }, inData),
      h("b", { class: "on-map" }, onMap),
      title,
    );
    columns.ariaLabel = `${inData}, ${onMap}: ${title}`;
  }

  /**
   * @param {PointerEvent | null} event
   * @param {number} [rank]
   */
  #highlight(event, rank = 0) {
    const { focus, shown, inspection } = this.#player;
    const [findings, j] = [inspection.findings(), this.#points[rank]];
    focus.pair = event && findings ? [findings.index, j] : null;
    if (!event || !findings || !shown) return hideTooltip();
    const values = [findings.row[j], findings.mapRow[j]].map((value, side) =>
      h("div", {}, `${shown.scene.method.matrices[side]} = ${rounded(value, 4)}`),
    );
    showTooltip(event, h("strong", {}, pointName(shown.scene.data, j)), ...values);
  }
}
