/** How thickly the points of a large map lie, which dots cannot show once they cover one another. */

/** @import { Player } from "../../run/player.js" */
/** @import { Painter } from "./painter.js" */
/** @import { Layer, Plot } from "./plot.js" */

import { pixel } from "../../lib/colours.js";
import { h } from "../../lib/dom.js";
import { derived } from "../../lib/live.js";
import { contextOf, themeColours } from "../../lib/surface.js";
import { say } from "../../lib/translation.js";
import { blur, contour } from "../../maths/density.js";

export const MIN_DENSITY_POINTS = 1000;
const CELL_PIXELS = 5;
/** The contours, as shares of the highest density in view. */
const LEVELS = [0.1, 0.3, 0.5, 0.7, 0.9];
const CURVE_PIXELS = 40;

/**
 * A wash in the points' mean colour, with contours; in 1-D, a curve under the line.
 * @param {Player} player
 * @returns {Layer}
 */
export function density({ look, colouring }) {
  const isOn = () => look.density && colouring.paint().swatchOf.length >= MIN_DENSITY_POINTS;
  const everyPoint = derived(
    () => [colouring.paint().swatchOf.length],
    () => new Uint8Array(colouring.paint().swatchOf.length).fill(1),
  );
  const canvas = h("canvas");
  return {
    inputs: () => [isOn()],
    hidesPoints: ({ dims }) => isOn() && dims > 1,
    draw(painter, plot) {
      if (!isOn()) return;
      const field = fieldOf(plot);
      const { screen, count, dims, radius } = plot;
      if (dims === 1) return drawCurve(painter, plot, field);
      // Faint, so that a lone point can still be found.
      painter.marks({ screen, count, dims, radius, paint: colouring.paint(), faded: everyPoint() });
      if (!field.peak) return;
      drawWash(painter, field, canvas);
      drawContours(painter, plot, field);
    },
  };
}

/**
 * The smoothed count of the unfaded points in each cell, and the sums of their red, green and blue.
 * @param {Plot} plot
 */
function fieldOf({ screen, count, dims, surface, player }) {
  const { width, height, unit } = surface.size;
  const side = CELL_PIXELS * unit;
  const shape = {
    columns: Math.ceil(width / side),
    rows: dims === 1 ? 1 : Math.ceil(height / side),
  };
  const grids = [0, 1, 2, 3].map(() => new Float32Array(shape.columns * shape.rows));
  const [counts, red, green, blue] = grids;
  const [{ swatches, swatchOf }, faded] = [player.colouring.paint(), player.colouring.faded()];
  const colours = Int32Array.from(swatches, ({ colour }) => pixel(colour, 0));
  let inView = 0;
  for (let i = 0; i < count; i++) {
    const x = screen[3 * i];
    const y = dims === 1 ? 0 : screen[3 * i + 1];
    if (!(x >= 0 && x < width && y >= 0 && y < height) || faded?.[i]) continue;
    const cell = Math.floor(y / side) * shape.columns + Math.floor(x / side);
    const colour = colours[swatchOf[i]];
    counts[cell] += 1;
    red[cell] += colour & 255;
    green[cell] += (colour >> 8) & 255;
    blue[cell] += colour >> 16;
    inView += 1;
  }
  const reach = inView > 20_000 ? 1 : 2;
  for (const grid of grids) blur(grid, shape, reach);
  const peak = counts.reduce((most, value) => Math.max(most, value), 0);
  return { shape, side, counts, channels: [red, green, blue], peak };
}

/**
 * @param {Painter} painter
 * @param {ReturnType<typeof fieldOf>} field
 * @param {HTMLCanvasElement} canvas to work in
 */
function drawWash(painter, { shape: { columns, rows }, side, counts, channels, peak }, canvas) {
  const image = new ImageData(columns, rows);
  for (let cell = 0; cell < counts.length; cell++) {
    for (let c = 0; c < 3; c++) image.data[4 * cell + c] = channels[c][cell] / counts[cell];
    image.data[4 * cell + 3] = (255 * counts[cell]) / peak;
  }
  contextOf(Object.assign(canvas, { width: columns, height: rows })).putImageData(image, 0, 0);
  painter.bitmap((context) => context.drawImage(canvas, 0, 0, columns * side, rows * side));
}

/**
 * @param {Painter} painter
 * @param {Plot} plot
 * @param {ReturnType<typeof fieldOf>} field
 */
function drawContours(painter, { surface }, { shape, side, counts, peak }) {
  const { width, height, unit } = surface.size;
  const { text, muted } = themeColours();
  for (const level of LEVELS) {
    const lines = contour(counts, shape, level * peak);
    for (const place of lines.flat()) {
      place[0] = (place[0] + 0.5) * side;
      place[1] = (place[1] + 0.5) * side;
    }
    painter.lines(lines, { colour: text, width: 0.8 * unit, opacity: 0.25 + 0.45 * level });
  }
  const corner = [width - 10 * unit, height - 15 * unit];
  painter.text(say("Stronger colour: more points"), corner, {
    colour: muted,
    size: 11,
    align: "right",
  });
}

/**
 * @param {Painter} painter
 * @param {Plot} plot
 * @param {ReturnType<typeof fieldOf>} field
 */
function drawCurve(painter, plot, { side, counts, peak }) {
  const { width, unit } = plot.surface.size;
  const [y, colour] = [plot.at(0)[1], themeColours().text];
  const rise = (CURVE_PIXELS * unit) / (peak || 1);
  const curve = Array.from(counts, (value, cell) => [(cell + 0.5) * side, y + rise * value]);
  painter.polygon([[0, y], ...curve, [width, y]], colour, 0.12);
  painter.lines([curve], { colour, width: unit, opacity: 0.7 });
}
