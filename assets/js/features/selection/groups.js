/** Which points the tab explains: those picked, or a held group A against a picked group B. */

/** @import { Player } from "../../run/player.js" */
/** @import { Layer } from "../../views/map/plot.js" */
/** @import { Groups } from "./server.js" */

import { derived, wake } from "../../lib/live.js";
import { themeColours } from "../../lib/surface.js";
import { plotOf } from "../../views/map/map.js";

const MAX_RINGS = 300;

/**
 * Gives the same object for as long as the points are the same, however they were picked.
 * @param {Player} player
 * @returns {() => Groups | null} null with nothing picked, or while B is awaited
 */
export function groupsOf({ focus, colouring }) {
  /** @type {Groups | null} */
  let groups = null;
  return derived(
    () => [colouring.picked(), focus.against],
    () => {
      const [picked, held] = [colouring.picked(), focus.against ?? undefined];
      const [group, others] = held ? [held, picked ?? undefined] : [picked ?? undefined];
      if (!group || !picked?.length || isSame(picked, held)) groups = null;
      else if (!isSame(group, groups?.group) || !isSame(others, groups?.others)) {
        groups = { group, others };
      }
      return groups;
    },
  );
}

/**
 * @param {number[]} [a]
 * @param {number[]} [b]
 */
function isSame(a, b) {
  return a?.length === b?.length && (a ?? []).every((point, i) => point === b?.[i]);
}

/**
 * Give groups A and B a halo and a letter on the map, until the signal fires.
 * @param {Player} player
 * @param {() => Groups | null} groups
 * @param {AbortSignal} signal
 */
export function markGroups(player, groups, signal) {
  const plot = plotOf(player);
  if (!plot) return;
  const inputs = () => [player.focus.against, groups()];
  /** Each group's letter, its colour, and the places of a sample of it. */
  const marks = () =>
    [player.focus.against, groups()?.others].flatMap((points, side) => {
      const step = Math.ceil((points?.length ?? 0) / MAX_RINGS);
      const sample = points?.filter((point, i) => i % step === 0 && point < plot.count) ?? [];
      const colour = side ? themeColours().warm : themeColours().accent;
      const places = sample.map((point) => plot.at(point));
      return places.length ? [{ letter: "AB"[side], colour, places }] : [];
    });
  /** @type {Layer["draw"]} */
  const halos = (painter, { surface: { size }, radius }) => {
    for (const { colour, places } of marks()) {
      const stroke = { colour, width: 3 * size.unit, opacity: 0.3 };
      for (const place of places) painter.ring(place, radius + 2.5 * size.unit, stroke);
    }
  };
  /** @type {Layer["draw"]} */
  const letters = (painter, { surface: { size } }) => {
    for (const { letter, colour, places } of marks()) {
      // At the left edge, strays aside, since class names lie above, below or on their points.
      const [x, y] = places.sort((a, b) => a[0] - b[0])[Math.floor(places.length / 50)];
      const left = Math.max(x - 20 * size.unit, 8 * size.unit);
      painter.text(letter, [left, y], { colour, size: 18, align: "center" });
    }
  };
  addLayer(plot.under, { inputs, draw: halos }, signal);
  addLayer(plot.over, { inputs, draw: letters }, signal);
}

/**
 * @param {Layer[]} layers
 * @param {Layer} layer
 * @param {AbortSignal} signal removes it
 */
function addLayer(layers, layer, signal) {
  layers.push(layer);
  signal.addEventListener("abort", () => {
    layers.splice(layers.indexOf(layer), 1);
    wake();
  });
}
