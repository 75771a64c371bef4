/** The points' rows in a sortable table. Only those in view exist, so their number costs little. */

/** @import { Player } from "../../run/player.js" */
/** @import { Column, Rows } from "./server.js" */

import { fill, h } from "../../lib/dom.js";
import { live, watch } from "../../lib/live.js";
import { format, rounded, say } from "../../lib/translation.js";

const ROW_REMS = 1.75;
const SPARE_ROWS = 4;

/**
 * The rows' places in the order of a column. Gaps come last either way.
 * @param {ArrayLike<number>} values
 * @param {boolean} isDescending
 */
function sortedRows(values, isDescending) {
  const sign = isDescending ? -1 : 1;
  const keys = Float64Array.from(values, (value) =>
    Number.isNaN(value) ? Infinity : sign * value,
  );
  return Int32Array.from(keys.keys()).sort((a, b) => keys[a] - keys[b] || a - b);
}

/**
 * Pointing at a row rings its point and a click inspects it. Pointing at the map finds the row.
 * @param {Player} player
 * @param {Rows} rows
 * @param {AbortSignal} signal
 * @param {number[]} [second] the points of group B
 */
export function rowTable({ focus }, { points, columns: given }, signal, second) {
  const inSecond = new Set(second);
  const sides = Int32Array.from(points, (point) => Number(inSecond.has(point)));
  /** @type {Column[]} */
  const columns = [
    { title: "#", values: points.map((point) => point + 1), texts: null },
    ...(second ? [{ title: say("Group"), values: sides, texts: ["A", "B"] }] : []),
    ...given,
  ];
  const view = live({ order: sortedRows(points, false), top: 0, height: 0 });
  const rowPixels = () =>
    ROW_REMS * Number.parseFloat(getComputedStyle(document.documentElement).fontSize);

  const headings = columns.map((column) => {
    const heading = h("th", { scope: "col", class: kindOf(column), style: widthOf(column) });
    function onclick() {
      const isDescending = heading.ariaSort === "ascending";
      for (const other of headings) other.ariaSort = null;
      heading.ariaSort = isDescending ? "descending" : "ascending";
      view.order = sortedRows(column.values, isDescending);
      box.scrollTop = 0;
    }
    heading.append(h("button", { type: "button", title: column.title, onclick }, column.title));
    return heading;
  });
  headings[0].ariaSort = "ascending";
  const body = h("tbody", { onpointerleave: () => Object.assign(focus, { hover: null }) });
  const head = h("thead", {}, h("tr", {}, ...headings));
  const box = h(
    "div",
    { class: "row-table", tabindex: 0, role: "group", "aria-label": say("Their rows") },
    h("table", { "aria-rowcount": points.length + 1, style: `--row: ${ROW_REMS}rem` }, head, body),
  );
  box.onscroll = () => Object.assign(view, { top: box.scrollTop });
  box.onkeydown = (event) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (event.target !== box || !(step || event.key === "Enter")) return;
    event.preventDefault();
    event.stopPropagation();
    if (!step) focus.point = focus.hover;
    else focus.hover = points[view.order[placeOf(focus.hover) + step]] ?? focus.hover;
  };
  const observer = new ResizeObserver(() =>
    Object.assign(view, { height: box.clientHeight, top: box.scrollTop }),
  );
  observer.observe(box);
  signal.addEventListener("abort", () => observer.disconnect());

  /** @param {number | null} point */
  function placeOf(point) {
    return point === null ? -1 : view.order.indexOf(points.indexOf(point));
  }

  /** @param {number} place */
  function rowAt(place) {
    const row = view.order[place];
    const point = points[row];
    const cells = columns.map((column) => {
      const text = cellText(column, row);
      return h("td", { class: kindOf(column), title: column.texts && text }, text);
    });
    const onpointermove = () => Object.assign(focus, { hover: point });
    const onclick = () => Object.assign(focus, { point, hover: null });
    const attributes = { "aria-rowindex": place + 2, "data-point": point, onpointermove, onclick };
    return h("tr", attributes, ...cells);
  }

  watch(
    signal,
    () => [focus.hover],
    () => {
      const place = placeOf(focus.hover);
      if (place < 0 || (box.matches(":hover") && !box.matches(":focus-visible"))) return;
      const [top, room] = [place * rowPixels(), box.clientHeight - 2 * rowPixels()];
      view.top = box.scrollTop = Math.max(top - room, Math.min(box.scrollTop, top));
    },
  );
  watch(
    signal,
    () => [view.order, view.top, view.height],
    () => {
      const first = Math.max(0, Math.floor(view.top / rowPixels()) - SPARE_ROWS);
      const end = Math.min(
        points.length,
        first + Math.ceil(view.height / rowPixels()) + 2 * SPARE_ROWS,
      );
      const shown = Array.from({ length: end - first }, (_, i) => rowAt(first + i));
      fill(body, spacer(first), ...shown, spacer(points.length - end));
    },
  );
  watch(
    signal,
    () => [focus.hover, body.firstChild],
    () => {
      for (const row of body.rows)
        row.classList.toggle("lit", row.dataset.point === String(focus.hover));
    },
  );
  return box;
}

/** @param {number} rows how many it stands for */
function spacer(rows) {
  return h("tr", { "aria-hidden": "true", style: `height: ${rows * ROW_REMS}rem` });
}

/** @param {Column} column */
function kindOf({ texts }) {
  return texts ? "text" : "number";
}

/**
 * Fixed, so that the columns do not shift as rows come and go.
 * @param {Column} column
 */
function widthOf({ title, texts }) {
  const longest = (texts ?? ["0.0000"]).reduce((most, text) => Math.max(most, text.length), 0);
  return `width: ${Math.max(Math.min(longest, 44), Math.min(title.length + 2, 16)) + 2}ch`;
}

/**
 * @param {Column} column
 * @param {number} row
 */
function cellText({ values, texts }, row) {
  const value = values[row];
  if (texts) return texts[value];
  if (Number.isSafeInteger(value)) return format(value, { useGrouping: false });
  return Number.isNaN(value) ? "–" : rounded(value, 5);
}
