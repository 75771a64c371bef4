/** A short tail behind each point, showing where it has just been. */

/** @import { Player } from "../../run/player.js" */
/** @import { Layer } from "./plot.js" */

const MAX_TRAILS = 500;
/** How many frames back each joint of a trail lies. */
const JOINTS = [3, 7, 12, 20, 30];

/**
 * @param {Player} player
 * @returns {Layer}
 */
export function trails(player) {
  return {
    inputs: () => [player.look.trails],
    draw(painter, { screen, camera, dims, count, surface }) {
      if (!player.look.trails || dims === 1 || !player.shown) return;
      const { run, frame } = player.shown;
      const now = run.indexAt(frame.iteration);
      const joints = JOINTS.map((back) =>
        player.oriented(run.frames[Math.max(0, now - back)].positions),
      );
      const { swatches, swatchOf } = player.colouring.paint();
      const faded = player.colouring.faded();
      const gap = Math.ceil((player.focus.selection?.length ?? count) / MAX_TRAILS);
      /** @type {import("./painter.js").Place[][][]} */
      const bundles = swatches.map(() => []);
      const place = new Float32Array(3);
      for (let i = 0, seen = 0; i < count; i++) {
        if (faded?.[i] || seen++ % gap) continue;
        const tail = joints.map((positions) => {
          camera.project(positions.subarray(i * dims, (i + 1) * dims), dims, place);
          return [place[0], place[1]];
        });
        bundles[swatchOf[i]].push([[screen[3 * i], screen[3 * i + 1]], ...tail]);
      }
      const width = surface.size.unit * (count < 100 ? 2 : 1);
      for (const [swatch, bundle] of bundles.entries()) {
        painter.lines(bundle, { colour: swatches[swatch].colour, width, opacity: 0.45 });
      }
    },
  };
}
