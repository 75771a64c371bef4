/** A point's nearest neighbours in the data, by picture or name, and which the map has kept. */

/** @import { Player } from "../../run/player.js" */
/** @import { Data } from "../../run/types.js" */

import { fill, h } from "../../lib/dom.js";
import { watch } from "../../lib/live.js";
import { say } from "../../lib/translation.js";
import { imageCanvas, paintImage, pointName } from "../map/point-card.js";

/**
 * @param {Player} player
 * @param {AbortSignal} signal
 */
export function neighbourList(player, signal) {
  const { inspection } = player;
  const list = h("div", {
    class: "neighbour-list",
    role: "group",
    "aria-label": say("Its nearest neighbours in the data"),
  });
  signal.addEventListener("abort", () => Object.assign(player.focus, { pair: null }));
  watch(
    signal,
    () => [inspection.facts, inspection.findings()?.neighbours.judged.join()],
    () => {
      const [findings, data] = [inspection.findings(), player.shown?.scene.data];
      if (!findings || !data) return;
      const { index, neighbours } = findings;
      fill(list, ...neighbours.judged.map((other) => neighbour(player, data, index, other)));
    },
  );
  watch(
    signal,
    () => [inspection.findings()],
    () => {
      const [kept, data] = [inspection.findings()?.neighbours.kept, player.shown?.scene.data];
      if (!kept || !data) return;
      for (const button of list.querySelectorAll("button")) {
        const other = Number(button.value);
        const verdict = kept.includes(other) ? "kept" : "missed";
        if (button.className === verdict) continue;
        const name = pointName(data, other);
        button.className = verdict;
        button.title = button.ariaLabel =
          verdict === "kept"
            ? say("{name}: near on the map too", { name })
            : say("{name}: not near on the map", { name });
      }
    },
  );
  return list;
}

/**
 * @param {Player} player
 * @param {Data} data
 * @param {number} index
 * @param {number} other
 */
function neighbour(player, data, index, other) {
  const { focus, source } = player;
  const canvas = data.imageShape && source.answers.images && imageCanvas(data.imageShape);
  if (canvas) {
    player
      .ask((answers, query) => answers.images?.(query, other))
      .then((answer) => answer && paintImage(canvas, answer.pixels));
  }
  const light = () => Object.assign(focus, { pair: [index, other] });
  const dim = () => Object.assign(focus, { pair: null });
  const listeners = {
    onpointerenter: light,
    onfocus: light,
    onpointerleave: dim,
    onblur: dim,
    onclick: () => Object.assign(focus, { point: other, pair: null }),
  };
  return h(
    "button",
    { type: "button", value: other, ...listeners },
    canvas || pointName(data, other),
  );
}
