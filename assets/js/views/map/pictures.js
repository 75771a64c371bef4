/** Points drawn as their own images, tinted in their colours. A large map shows an even sample. */

/** @import { Player } from "../../run/player.js" */
/** @import { Layer } from "./plot.js" */

import { pixel } from "../../lib/colours.js";
import { h } from "../../lib/dom.js";
import { derived, live, watchScoped } from "../../lib/live.js";
import { contextOf } from "../../lib/surface.js";
import { FADED_ALPHA } from "./marks.js";

const MAX_PICTURES = 2000;
const ATLAS_COLUMNS = 50;

/**
 * @param {Player} player
 * @param {AbortSignal} signal
 * @returns {Layer}
 */
export function pictures(player, signal) {
  const fetched = live({ key: "", pixels: /** @type {Uint8Array | null} */ (null) });
  const data = () => player.shown?.scene.data;
  const every = () => Math.ceil((data()?.points ?? 1) / MAX_PICTURES);
  const wantedKey = () => (player.look.images && data()?.imageShape ? data()?.key : undefined);
  watchScoped(
    signal,
    () => [wantedKey()],
    async (life) => {
      const key = wantedKey();
      const answer =
        key && (await player.ask((answers, query) => answers.images?.(query, 0, every())));
      if (answer && !life.aborted) Object.assign(fetched, { key, pixels: answer.pixels });
    },
  );

  const atlas = derived(
    () => [wantedKey(), fetched.pixels, player.colouring.paint()],
    () => {
      const shape = data()?.imageShape;
      if (!shape || !fetched.pixels || fetched.key !== wantedKey()) return null;
      const { swatches, swatchOf } = player.colouring.paint();
      const pictured = swatchOf.filter((_, i) => i % every() === 0);
      return tintedAtlas(fetched.pixels, shape, { swatches, swatchOf: pictured });
    },
  );

  return {
    inputs: () => [atlas()],
    hidesPoints: () => atlas() !== null && every() === 1,
    draw(painter, plot) {
      const tinted = atlas();
      if (!tinted) return;
      const { canvas, count, width, height } = tinted;
      const faded = player.colouring.faded();
      const side = Math.max(4.6 * plot.radius, 14 * plot.surface.size.unit);
      painter.bitmap((context) => {
        for (let i = 0; i < count; i++) {
          const [x, y] = plot.at(i * every());
          const [left, top] = cornerOf(i, width, height);
          context.globalAlpha = faded?.[i * every()] ? FADED_ALPHA : 1;
          context.drawImage(
            canvas,
            left,
            top,
            width,
            height,
            x - side / 2,
            y - side / 2,
            side,
            side,
          );
        }
      });
    },
  };
}

/**
 * @param {Uint8Array} pixels
 * @param {[number, number]} shape
 * @param {import("../../run/colouring.js").Paint} paint
 */
function tintedAtlas(pixels, [height, width], { swatches, swatchOf }) {
  const count = pixels.length / (width * height);
  const rows = Math.ceil(count / ATLAS_COLUMNS);
  const image = new ImageData(ATLAS_COLUMNS * (width + 1), rows * (height + 1));
  const words = new Uint32Array(image.data.buffer);
  const colours = swatches.map(({ colour }) => pixel(colour, 0));
  for (let i = 0, source = 0; i < count; i++) {
    const [left, top] = cornerOf(i, width, height);
    for (let y = top; y < top + height; y++) {
      for (let x = left; x < left + width; x++) {
        words[y * image.width + x] = colours[swatchOf[i]] | (pixels[source++] << 24);
      }
    }
  }
  const canvas = h("canvas", { width: image.width, height: image.height });
  contextOf(canvas).putImageData(image, 0, 0);
  return { canvas, count, width, height };
}

/**
 * Images lie a pixel apart in the atlas, so that none bleeds into the next.
 * @param {number} index
 * @param {number} width
 * @param {number} height
 */
function cornerOf(index, width, height) {
  return [(index % ATLAS_COLUMNS) * (width + 1), Math.floor(index / ATLAS_COLUMNS) * (height + 1)];
}
