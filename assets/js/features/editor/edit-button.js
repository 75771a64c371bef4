/** "Edit these points": any small dataset of two columns becomes a drawing. */

/** @import { Player } from "../../run/player.js" */

import { h, icon } from "../../lib/dom.js";
import { watch } from "../../lib/live.js";
import { say } from "../../lib/translation.js";
import { chooseDataset } from "../gallery/gallery.js";
import { fitted, formatDrawing, GROUPS } from "./drawing.js";
import { DRAWN, sketchOf } from "./sketch.js";

/**
 * @param {Player} player
 * @param {AbortSignal} signal
 */
export function editButton(player, signal) {
  const attributes = { type: "button", class: "btn btn-quiet edit-points", onclick: edit };
  const button = h("button", attributes, icon("edit"), say("Edit these points"));
  watch(
    signal,
    () => [player.shown?.scene],
    () => {
      const [data, sketch] = [player.shown?.scene.data, sketchOf(player)];
      button.hidden = !(
        sketch &&
        data?.features.length === 2 &&
        data.points <= sketch.options.maxPoints
      );
    },
  );

  function edit() {
    const data = player.shown?.scene.data;
    if (!data?.view) return;
    const labels = data.classes.length <= GROUPS.length ? data.labels : null;
    const drawing = formatDrawing(fitted(data.view.positions, labels));
    // The run is to change with the points alone, so it keeps what the old data recommended.
    const kept = (player.state.form?.controls ?? [])
      .filter(({ recommended }) => recommended)
      .map(({ name, value }) => [name, value]);
    chooseDataset(DRAWN, { ...Object.fromEntries(kept), drawing });
  }
  return button;
}
