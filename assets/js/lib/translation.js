/** Our sentences and numbers in the page's language. */

/**
 * `browser_catalogue` in `app/web/translation.py` writes this.
 * @typedef {object} Catalogue
 * @property {Record<string, string | string[]>} sentences by their English singular
 * @property {number[]} pluralForms which form each count from 0 to 199 takes
 */

let language = "en";
/** @type {Catalogue | undefined} */
let catalogue;

/** @type {Map<string, Intl.NumberFormat>} */
const formats = new Map();

/**
 * Choose the language. A page does so once, before it mounts its widgets.
 * @param {string} tag as "pt-BR"
 * @param {Catalogue} translations
 */
export function setLanguage(tag, translations) {
  [language, catalogue] = [tag, translations];
  formats.clear();
}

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
  const translated = loadedCatalogue().sentences[template];
  return interpolate(typeof translated === "string" ? translated : template, values);
}

/**
 * Like `say`, in the form that the language's plural rule gives to `count`.
 * @param {string} singular
 * @param {string} plural
 * @param {{ count: number } & Record<string, string | number>} values
 */
export function sayPlural(singular, plural, values) {
  const { sentences, pluralForms } = loadedCatalogue();
  const [{ count }, forms] = [values, sentences[singular]];
  if (!Array.isArray(forms)) return interpolate(count === 1 ? singular : plural, values);
  return interpolate(forms[pluralForms[count < 100 ? count : 100 + (count % 100)]], values);
}

function loadedCatalogue() {
  if (!catalogue) throw new Error("No language is set yet. Do not call say() at import.");
  return catalogue;
}

/**
 * @param {string} template
 * @param {Record<string, string | number>} values
 */
function interpolate(template, values) {
  return template.replace(/\{(\w+)\}/g, (_, name) => {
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
