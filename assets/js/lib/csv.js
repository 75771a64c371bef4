/** Writing a table as CSV, in which text stays text. */

/** @typedef {string | number | null} Cell */

/** As in `data/readers/cells.py`, which takes the apostrophe off again. */
const FORMULA = /^'*\s*[=+@-]/;

/** @param {Cell[][]} rows */
export function csvFile(rows) {
  const lines = rows.map((cells) => `${cells.map(formatCell).join(",")}\r\n`);
  // Without the byte-order mark, Excel garbles accents.
  return new Blob(["\ufeff", ...lines], { type: "text/csv" });
}

/** @param {Cell} cell */
function formatCell(cell) {
  if (typeof cell !== "string") return Number.isFinite(cell) ? String(cell) : "";
  const text = FORMULA.test(cell) ? `'${cell}` : cell;
  return /[",;\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}
