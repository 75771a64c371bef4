/** Our sentences and numbers in the page's language. */

const language = document.documentElement.lang;

/** @type {Record<string, string>} */
const translations = (await (await fetch(`/messages.json?lang=${language}`)).json()).sentences;

/** @type {Map<string, Intl.NumberFormat>} */
const formats = new Map();

/**
 * @param {number} value
 * @param {Intl.NumberFormatOptions} options
 */
export function format(value, options) {
  const key = JSON.stringify(options);
  const found = formats.get(key) ?? new Intl.NumberFormat(language, options);
  formats.set(key, found);
  return found.format(value);
}

/**
 * Translate an English sentence and fill its `{named}` gaps.
 * @param {string} template
 * @param {Record<string, string | number>} [values]
 */
export function say(template, values = {}) {
  return (translations[template] ?? template).replace(/\{(\w+)\}/g, (_, name) => {
    const value = values[name];
    return typeof value === "number" ? format(value, { maximumFractionDigits: 4 }) : value;
  });
}

/**
 * A number to a few significant digits, as a power of ten when it is very large or small.
 * @param {number} value
 * @param {number} [digits]
 * @returns {string}
 */
export function rounded(value, digits = 3) {
  const size = Math.abs(value);
  if (size === 0 || !Number.isFinite(size) || (size >= 1e-3 && size < 1e6)) {
    return format(value, { maximumSignificantDigits: digits });
  }
  const [mantissa, exponent] = value.toExponential(digits - 1).split("e");
  const power = powerOfTen(Number(exponent));
  return Number(mantissa) === 1 ? power : `${rounded(Number(mantissa), digits)}×${power}`;
}

/** @param {number} exponent */
export function powerOfTen(exponent) {
  const raised = [...String(Math.abs(exponent))].map((digit) => "⁰¹²³⁴⁵⁶⁷⁸⁹"[Number(digit)]);
  return `10${exponent < 0 ? "⁻" : ""}${raised.join("")}`;
}
