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
 * Put a halo and a letter under groups A and B on the map, until the signal fires.
 * @param {Player} player
 * @param {() => Groups | null} groups
 * @param {AbortSignal} signal
 */
export function markGroups(player, groups, signal) {
  const layers = plotOf(player)?.under;
  /** @type {Layer} */
  const layer = {
    inputs: () => [player.focus.against, groups()],
    draw(painter, plot) {
      const { accent, warm } = themeColours();
      const { unit } = plot.surface.size;
      for (const [side, points] of [player.focus.against, groups()?.others].entries()) {
        const step = Math.ceil((points?.length ?? 0) / MAX_RINGS);
        const sample = points?.filter((point, i) => i % step === 0 && point < plot.count) ?? [];
        if (!sample.length) continue;
        const [colour, places] = [side ? warm : accent, sample.map((point) => plot.at(point))];
        const stroke = { colour, width: 3 * unit, opacity: 0.3 };
        for (const place of places) painter.ring(place, plot.radius + 2.5 * unit, stroke);
        const [x, y] = places.toSorted((a, b) => a[1] - b[1])[Math.floor(places.length / 50)];
        painter.text("AB"[side], [x, y - 22 * unit], { colour, size: 18, align: "center" });
      }
    },
  };
  layers?.push(layer);
  signal.addEventListener("abort", () => {
    layers?.splice(layers.indexOf(layer), 1);
    wake();
  });
}
