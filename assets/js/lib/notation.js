/** Numbers as a person types them, with a point or a comma. */

import { format } from "./translation.js";

function decimalMark() {
  return format(0.5, {})[1];
}

/**
 * A number for a box: every digit, with the page's decimal mark and no grouping.
 * @param {number} value
 */
export function formatTyped(value) {
  return format(value, { useGrouping: false, maximumSignificantDigits: 15 });
}

/**
 * The number in a box, or NaN. Either mark may be the decimal one. Only where both readings make
 * sense, as in "1,500", does the page's own notation decide.
 * @param {string} typed
 */
export function readTyped(typed) {
  const text = typed.replace(/\s/g, "").replace("−", "-");
  const grouped = /^([+-]?[1-9]\d{0,2}([.,])\d{3}(?:\2\d{3})*)(?:(?!\2)[.,](\d*))?$/.exec(text);
  if (grouped) {
    const [, whole, mark, fraction] = grouped;
    const groups = whole.split(mark);
    const isDecimal = mark === decimalMark() && groups.length === 2 && fraction === undefined;
    if (!isDecimal) return Number(`${groups.join("")}.${fraction ?? ""}`);
  }
  const isPlain = /^[+-]?(\d+[.,]?\d*|[.,]\d+)(e[+-]?\d+)?$/i.test(text);
  return isPlain ? Number(text.replace(",", ".")) : Number.NaN;
}
