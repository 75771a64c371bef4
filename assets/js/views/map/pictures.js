/**
 * Points drawn as their own images, tinted in their colours. Images piled up cannot be read, so a
 * point with no room for its own is a dot until a zoom makes some.
 */

/** @import { Player } from "../../run/player.js" */
/** @import { Layer, Plot } from "./plot.js" */

import { pixel, ramp } from "../../lib/colours.js";
import { h } from "../../lib/dom.js";
import { derived, live, watchScoped } from "../../lib/live.js";
import { contextOf, themeColours } from "../../lib/surface.js";

const MAX_PICTURES = 2000;
const ATLAS_COLUMNS = 50;
/** How close two images may come, across and down, as shares of their side. */
const SPACING = [0.7, 0.95];
const BACKING_ALPHA = 0.7;
/** Thin strokes would fade at this size. */
const INK_GAIN = 1.3;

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

  /** The dots stand back, halfway to the paper. */
  const paled = derived(
    () => [player.colouring.paint(), themeColours()],
    () => {
      const { swatches, swatchOf } = player.colouring.paint();
      const pale = (/** @type {string} */ colour) => ramp([colour, themeColours().paper], 3)[1];
      return { swatchOf, swatches: swatches.map((s) => ({ ...s, colour: pale(s.colour) })) };
    },
  );

  /** @type {number[]} those drawn last time, which keep their turn so that nothing flickers */
  let drawn = [];
  return {
    inputs: () => [atlas()],
    hidesPoints: () => atlas() !== null,
    draw(painter, plot) {
      const tinted = atlas();
      if (!tinted) return;
      const { canvas, count, width, height } = tinted;
      const [paint, faded] = [paled(), player.colouring.faded()];
      const { screen, dims, radius, surface } = plot;
      const dot = Math.min(radius, Math.max(0.55 * radius, 1.5 * surface.size.unit));
      painter.marks({ screen, count: plot.count, dims, radius: dot, paint, faded });

      const side = Math.max(5.4 * radius, 17 * surface.size.unit);
      const pictured = Array.from({ length: count }, (_, i) => i * every());
      const queue = [
        ...new Set([...drawn.filter((i) => i < plot.count && i % every() === 0), ...pictured]),
      ];
      drawn = withRoom(
        plot,
        queue.filter((index) => !faded?.[index]),
        side,
      );
      painter.bitmap((context) => {
        const [across, down] = SPACING.map((share) => share * side);
        Object.assign(context, { fillStyle: themeColours().paper, globalAlpha: BACKING_ALPHA });
        for (const [x, y] of drawn.map((index) => plot.at(index))) {
          context.fillRect(x - across / 2, y - down / 2, across, down);
        }
        context.globalAlpha = 1;
        for (const index of drawn) {
          const [x, y] = plot.at(index).map((centre) => centre - side / 2);
          const [left, top] = cornerOf(index / every(), width, height);
          context.drawImage(canvas, left, top, width, height, x, y, side, side);
        }
      });
    },
  };
}

/**
 * The points whose images are on the screen and clear of those before them in the queue.
 * @param {Plot} plot
 * @param {number[]} queue
 * @param {number} side
 */
function withRoom(plot, queue, side) {
  const [across, down] = SPACING.map((share) => share * side);
  const { width, height } = plot.surface.size;
  /** @type {Map<number, [number, number]>} A cell of this size can hold only one image's centre. */
  const cells = new Map();
  const columns = Math.ceil(width / across) + 3;
  const around = [-columns, 0, columns].flatMap((row) => [row - 1, row, row + 1]);
  return queue.filter((index) => {
    const [x, y] = plot.at(index);
    if (!(x >= 0 && x <= width && y >= 0 && y <= height)) return false;
    const cell = Math.floor(y / down) * columns + Math.floor(x / across);
    const isCrowded = around.some((offset) => {
      const other = cells.get(cell + offset);
      return other && Math.abs(other[0] - x) < across && Math.abs(other[1] - y) < down;
    });
    if (!isCrowded) cells.set(cell, [x, y]);
    return !isCrowded;
  });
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
        words[y * image.width + x] =
          colours[swatchOf[i]] | (Math.min(INK_GAIN * pixels[source++], 255) << 24);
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
