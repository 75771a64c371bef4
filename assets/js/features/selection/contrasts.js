/** Drawing how two sets of points differ: in a column, in their words, and in their images. */

/** @import { Player } from "../../run/player.js" */
/** @import { ClassContrast, Contrast, NumberContrast, Summary } from "./server.js" */

import { pixel, ramp } from "../../lib/colours.js";
import { h } from "../../lib/dom.js";
import { contextOf, themeColours } from "../../lib/surface.js";
import { format, say } from "../../lib/translation.js";
import { imageCanvas, paintImage } from "../../views/map/point-card.js";
import { amount, leadingClass, percent } from "./sentences.js";

const TWO_DECIMALS = { minimumFractionDigits: 2, maximumFractionDigits: 2 };
const LEVELS = 255;

/**
 * A row for each column. Clicking its name colours the map by it.
 * @param {Player} player
 * @param {Contrast[]} contrasts
 * @param {string[]} sides their names
 * @param {boolean} withEveryClass or else only the one that marks the group
 */
export function contrastTable(player, contrasts, sides, withEveryClass) {
  const rows = contrasts.flatMap((one) => {
    const name = colourButton(player, one);
    const auc = format(one.auc, TWO_DECIMALS);
    if (!("classes" in one)) return [row(name, histograms(one), medians(one), auc)];
    if (withEveryClass) return [row(name, "", ["", ""], auc), ...classRows(one)];
    const { name: leading, shares } = leadingClass(one, 0);
    name.append(": ", leading);
    return [row(name, bars(shares), shares.map(percent), auc)];
  });
  const help = say(
    "The chance that a point of the first group has the higher value: 0.5 is no difference. Numbers are medians, in the column’s own units.",
  );
  return table(sides, h("th", { title: help, "data-help": help }, "AUC"), rows);
}

/**
 * @param {Summary["words"][number]} words
 * @param {string[]} sides
 * @param {boolean} isPair
 */
export function wordTable({ title, sides: [ours, theirs] }, sides, isPair) {
  const shown = [
    ...ours.map(({ text, share, other_share }) => ({ text, shares: [share, other_share] })),
    ...(isPair ? theirs : []).map((word) => ({
      text: word.text,
      shares: [word.other_share, word.share],
    })),
  ];
  const rows = shown.map(({ text, shares }) => row(text, bars(shares), shares.map(percent), ""));
  return rows.length > 0 && table(sides, h("td"), rows, title);
}

/**
 * The two mean images, and the first less the second.
 * @param {Float32Array[]} means
 * @param {[number, number]} shape
 * @param {string[]} sides
 */
export function meanImages([ours, theirs], shape, sides) {
  const canvases = [0, 1, 2].map(() => imageCanvas(shape));
  for (const [side, mean] of [ours, theirs].entries())
    paintImage(canvases[side], Uint8Array.from(mean, Math.round));

  const differences = ours.map((ink, i) => ink - theirs[i]);
  const largest = differences.reduce((most, value) => Math.max(most, Math.abs(value)), 1);
  const colours = ramp(themeColours().balance, LEVELS).map((colour) => pixel(colour));
  const image = new ImageData(shape[1], shape[0]);
  new Uint32Array(image.data.buffer).set(
    Array.from(
      differences,
      (value) => colours[Math.round(((value / largest + 1) * (LEVELS - 1)) / 2)],
    ),
  );
  contextOf(canvases[2]).putImageData(image, 0, 0);

  const means = sides.map((side) => say("Mean image: {side}", { side }));
  const labels = [...means, say("Red where the first has more ink, and blue where it has less")];
  const figures = [...sides, say("Difference")].map((caption, i) => {
    canvases[i].ariaLabel = labels[i];
    const attributes = { title: labels[i], "data-help": labels[i] };
    return h("figure", attributes, canvases[i], h("figcaption", {}, caption));
  });
  return h("div", { class: "mean-images" }, ...figures);
}

/**
 * @param {string[]} sides
 * @param {HTMLElement} last heading
 * @param {HTMLElement[]} rows
 * @param {string} [title]
 */
function table([ours, theirs], last, rows, title) {
  const sides = [h("th", { class: "ours" }, ours), h("th", { class: "theirs" }, theirs)];
  const head = h("thead", {}, h("tr", {}, h("td", {}, title), h("td"), ...sides, last));
  return h("table", { class: "contrasts" }, head, h("tbody", {}, ...rows));
}

/**
 * @param {HTMLElement | string} name
 * @param {Element | string} picture
 * @param {string[]} values
 * @param {string} auc
 */
function row(name, picture, values, auc) {
  const heading = h("th", { scope: "row", title: typeof name === "string" ? name : null }, name);
  return h("tr", {}, heading, ...[picture, ...values, auc].map((cell) => h("td", {}, cell)));
}

/**
 * @param {Player} player
 * @param {Contrast} contrast
 */
function colourButton({ colouring }, { key, title }) {
  const onclick = () => colouring.choose(key);
  const help = say("Colour the map by {name}", { name: title });
  return h(
    "button",
    { type: "button", value: key, title: help, "data-help": help, onclick },
    title,
  );
}

/** @param {ClassContrast} contrast */
function classRows({ classes }) {
  const rest = [0, 1].map((side) => classes.reduce((left, one) => left - one.shares[side], 1));
  const others = Math.max(...rest) > 1e-9 ? [{ name: say("Other classes"), shares: rest }] : [];
  return [...classes, ...others].map(({ name, shares }) => {
    const exact = shares.map((share) => Number(share.toFixed(9)));
    const element = row(name, bars(exact), exact.map(percent), "");
    element.className = "class";
    return element;
  });
}

/** @param {NumberContrast} contrast */
function medians({ medians: values, gaps }) {
  return values.map((value, side) => amount(value) + (gaps[side] && value !== null ? "*" : ""));
}

/** @param {number[]} shares */
function bars(shares) {
  return h(
    "div",
    { class: "bars" },
    ...shares.map((share) => h("i", { style: `--share: ${share}` })),
  );
}

/**
 * The group's distribution above the line and the others' below it, each at its own height.
 * @param {NumberContrast} contrast
 */
function histograms({ histograms: sides, range }) {
  const [low, high] = range.map(amount);
  const label = say("Both distributions, from {low} to {high}", { low, high });
  const halves = sides.map((counts) => {
    const tallest = Math.max(1, ...counts);
    const columns = counts.map((count) => h("i", { style: `--share: ${count / tallest}` }));
    return h("div", {}, ...columns);
  });
  const attributes = { role: "img", "aria-label": label, title: label };
  return h(
    "div",
    { class: "histograms", "data-low": low, "data-high": high, ...attributes },
    ...halves,
  );
}
