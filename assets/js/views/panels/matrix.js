/** One matrix: a cell for each pair of sampled points, with class strips along two sides. */

/** @import { Player } from "../../run/player.js" */
/** @import { Scale } from "./heat.js" */

import { h } from "../../lib/dom.js";
import { derived, watch } from "../../lib/live.js";
import { contextOf, Surface, themeColours } from "../../lib/surface.js";
import { hideTooltip, showTooltip } from "../../lib/tooltip.js";
import { format } from "../../lib/translation.js";
import { colourCells } from "./heat.js";

/**
 * @typedef {object} Table
 * @property {Float32Array} values row after row
 * @property {Scale} scale
 * @property {string} summary
 */

const MAX_NUMBERED = 20;
const STRIP_PIXELS = 5;
const NAMED_FROM_PIXELS = 400;

/**
 * The power of ten that a numbered matrix leaves out of its cells, or null if it has no numbers.
 * @param {number} rows
 * @param {Scale} scale
 */
export function cellExponent(rows, { largest }) {
  return rows <= MAX_NUMBERED ? Math.floor(Math.log10(largest)) - 1 : null;
}

export class Matrix {
  #cells = h("canvas");
  #image = new ImageData(1, 1);

  /**
   * @param {HTMLElement} box
   * @param {Player} player
   * @param {() => Table | null} table gives the same object until something has changed
   * @param {(row: number, column: number) => Node[]} explain a cell, for its tooltip
   * @param {AbortSignal} signal
   */
  constructor(box, player, table, explain, signal) {
    this.player = player;
    this.table = table;
    this.surface = new Surface(box, signal);
    const { focus, colouring } = player;
    watch(
      signal,
      () => [
        ...[table(), this.surface.size, colouring.steadyPaint(), colouring.faded()],
        ...[focus.pair, focus.hover, focus.point],
      ],
      () => this.#draw(),
    );

    const { canvas } = this.surface;
    /** @type {PointerEvent | null} */
    let pointer = null;
    const hover = () => {
      const cell = pointer && this.#cellAt(pointer);
      if (pointer && cell) showTooltip(pointer, ...explain(...cell));
      else hideTooltip();
      return cell;
    };
    const point = (/** @type {PointerEvent | null} */ event) => {
      pointer = event;
      const cell = hover();
      focus.pair = cell && [this.#sample[cell[0]], this.#sample[cell[1]]];
    };
    canvas.onpointermove = point;
    canvas.onpointerdown = point;
    canvas.onpointerleave = (event) => event.pointerType === "touch" || point(null);
    canvas.onclick = () => Object.assign(focus, { point: focus.pair?.[0] ?? focus.point });
    const leave = (/** @type {Event} */ { target }) => pointer && target !== canvas && point(null);
    addEventListener("pointerdown", leave, { signal, capture: true });
    signal.addEventListener("abort", () => pointer && point(null));
    watch(
      signal,
      () => [table()],
      () => pointer && hover(),
    );
  }

  get #sample() {
    return this.player.shown?.scene.sample ?? new Int32Array();
  }

  /** Where the cells begin, and how wide each is. */
  get #grid() {
    const { width, height, unit } = this.surface.size;
    const side = Math.min(width, height);
    const isNamed = this.#sample.length <= MAX_NUMBERED && side / unit >= NAMED_FROM_PIXELS;
    const edge = (STRIP_PIXELS + 2 + (isNamed ? 28 : 0)) * unit;
    const [left, top] = [(width - side) / 2 + edge, (height - side) / 2 + edge];
    return { left, top, side: side - edge, cell: (side - edge) / this.#sample.length, isNamed };
  }

  /**
   * @param {PointerEvent} event
   * @returns {[number, number] | null}
   */
  #cellAt(event) {
    const { left, top, cell } = this.#grid;
    const [x, y] = this.surface.locate(event);
    const [row, column] = [Math.floor((y - top) / cell), Math.floor((x - left) / cell)];
    return row in this.#sample && column in this.#sample ? [row, column] : null;
  }

  #renderCells = derived(
    () => [this.table()],
    () => {
      const [table, rows] = [this.table(), this.#sample.length];
      if (!table) return;
      if (this.#image.width !== rows) {
        this.#image = new ImageData(rows, rows);
        Object.assign(this.#cells, { width: rows, height: rows });
      }
      colourCells(table.values, table.scale, new Uint32Array(this.#image.data.buffer));
      contextOf(this.#cells).putImageData(this.#image, 0, 0);
    },
  );

  #draw() {
    const table = this.table();
    if (!table || !this.surface.isVisible) return;
    this.surface.describe(table.summary);
    const context = this.surface.begin();
    const { left, top, side, cell } = this.#grid;
    context.translate(left, top);
    this.#renderCells();
    context.imageSmoothingEnabled = cell * this.surface.size.ratio < 1.5;
    context.drawImage(this.#cells, 0, 0, side, side);
    this.#drawNumbers(context, table);
    this.#drawStrips(context);
    this.#drawFocus(context);
  }

  /**
   * @param {CanvasRenderingContext2D} context
   * @param {Table} table
   */
  #drawNumbers(context, { values, scale }) {
    const rows = this.#sample.length;
    const exponent = cellExponent(rows, scale);
    const { cell, isNamed } = this.#grid;
    const { unit } = this.surface.size;
    const isNumbered = exponent !== null && cell >= 9;
    context.canvas.toggleAttribute("data-numbered", isNumbered);
    if (!isNumbered) return;
    const digits = { maximumFractionDigits: cell < 28 * unit ? 0 : 1, signDisplay: "negative" };
    Object.assign(context, { textAlign: "center", textBaseline: "middle" });
    context.font = this.surface.font(Math.min(13, Math.max(6, (0.36 * cell) / unit)));
    for (const [at, value] of values.entries()) {
      const green = this.#image.data[4 * at + 1];
      const text = format(value / 10 ** exponent, /** @type {Intl.NumberFormatOptions} */ (digits));
      context.fillStyle = green > 135 ? "#14151a" : "#ffffff";
      context.fillText(
        text,
        ((at % rows) + 0.5) * cell,
        (Math.floor(at / rows) + 0.5) * cell,
        cell,
      );
    }
    context.fillStyle = themeColours().muted;
    for (const [rank, index] of isNamed ? this.#sample.entries() : []) {
      const name = this.player.shown?.scene.data.names?.[index].slice(0, 4) ?? String(index + 1);
      context.fillText(name, -22 * unit, (rank + 0.5) * cell, 26 * unit);
      context.fillText(name, (rank + 0.5) * cell, -17 * unit, cell);
    }
  }

  /**
   * The strips give each row its colour. Rows outside the selection are dimmed.
   * @param {CanvasRenderingContext2D} context
   */
  #drawStrips(context) {
    const { swatches, swatchOf } = this.player.colouring.steadyPaint();
    const faded = this.player.colouring.faded();
    const { cell, side } = this.#grid;
    const thickness = STRIP_PIXELS * this.surface.size.unit;
    for (const { value, first, length } of stretches(this.#sample, (i) => swatchOf[i])) {
      context.fillStyle = swatches[value].colour;
      context.fillRect(first * cell, -thickness - 2, length * cell, thickness);
      context.fillRect(-thickness - 2, first * cell, thickness, length * cell);
    }
    Object.assign(context, { fillStyle: themeColours().paper, globalAlpha: 0.6 });
    for (const { value, first, length } of stretches(this.#sample, (i) => faded?.[i] ?? 0)) {
      if (!value) continue;
      context.fillRect(first * cell, -thickness - 2, length * cell, side + thickness + 2);
      context.fillRect(-thickness - 2, first * cell, side + thickness + 2, length * cell);
    }
  }

  /** @param {CanvasRenderingContext2D} context */
  #drawFocus(context) {
    const { pair, point, hover } = this.player.focus;
    const { cell, side } = this.#grid;
    const [row, column] = (pair ?? [point ?? hover, hover ?? point]).map((index) =>
      this.#sample.indexOf(index ?? -1),
    );
    Object.assign(context, { strokeStyle: themeColours().text, lineWidth: 1, globalAlpha: 0.45 });
    if (row >= 0) context.strokeRect(0, row * cell, side, cell);
    if (column >= 0) context.strokeRect(column * cell, 0, cell, side);
    if (row < 0 || column < 0) return;
    const size = Math.max(cell, 6);
    Object.assign(context, { lineWidth: 1.5, globalAlpha: 1 });
    context.strokeRect((column + 0.5) * cell - size / 2, (row + 0.5) * cell - size / 2, size, size);
  }
}

/**
 * Runs of neighbouring rows that have one value.
 * @param {Int32Array} sample
 * @param {(index: number) => number} valueAt
 */
function stretches(sample, valueAt) {
  /** @type {{ value: number, first: number, length: number }[]} */
  const found = [];
  for (const [rank, index] of sample.entries()) {
    const [value, last] = [valueAt(index), found.at(-1)];
    if (last?.value === value) last.length += 1;
    else found.push({ value, first: rank, length: 1 });
  }
  return found;
}
