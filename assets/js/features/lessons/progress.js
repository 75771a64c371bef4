/** How far the reader has come in each lesson, kept in this browser. */

/** @import { Widget } from "../../lib/widgets.js" */

import { fill, h, icon, textButton } from "../../lib/dom.js";
import { format, say } from "../../lib/translation.js";
import { keepSiteValues } from "./links.js";

const KEY = "tsne-playground-lessons";

/** @typedef {{ read?: number, passed?: boolean }} Progress `read` is a share of the lesson */

/** @returns {Record<string, Progress | undefined>} */
function load() {
  try {
    return { ...JSON.parse(localStorage.getItem(KEY) ?? "{}") };
  } catch (error) {
    // A browser may deny storage, or hold a damaged entry. The lessons work without it.
    if (error instanceof DOMException || error instanceof SyntaxError) return {};
    throw error;
  }
}

/**
 * Progress only grows.
 * @param {string} slug
 * @param {Progress} reached
 */
export function record(slug, { read = 0, passed = false }) {
  const all = load();
  all[slug] = { read: Math.max(read, all[slug]?.read ?? 0), passed: passed || all[slug]?.passed };
  try {
    localStorage.setItem(KEY, JSON.stringify(all));
  } catch (error) {
    if (!(error instanceof DOMException)) throw error; // storage is denied or full
  }
}

/** @type {Widget} */
export function courseIndex(element, _props, signal) {
  const cards = [...element.querySelectorAll("[data-lesson]")];
  const summary = /** @type {Element} */ (element.querySelector(".course-progress"));

  function show() {
    const all = load();
    const reached = cards.map((card) => all[card.getAttribute("data-lesson") ?? ""] ?? {});
    for (const [i, card] of cards.entries()) showOnCard(card, reached[i]);
    const counts = { passed: reached.filter(({ passed }) => passed).length, count: cards.length };
    fill(
      summary,
      h("progress", { max: counts.count, value: counts.passed, "aria-label": say("Progress") }),
      h("span", {}, say("Checks passed: {passed} of {count}", counts)),
      reached.some(({ read, passed }) => read || passed) &&
        textButton(say("Forget my progress"), forget),
    );
  }
  function forget() {
    localStorage.removeItem(KEY);
    show();
  }
  show();
  keepSiteValues(element);
  addEventListener("pageshow", show, { signal });
}

/**
 * @param {Element} card
 * @param {Progress} progress
 */
function showOnCard(card, { read = 0, passed = false }) {
  const share = format(read, { style: "percent" });
  const label = /** @type {Element} */ (card.querySelector(".lesson-progress"));
  card.toggleAttribute("data-passed", passed);
  card.setAttribute("style", `--read: ${Number(read)}`);
  if (passed) fill(label, icon("check"), say("Passed"));
  else fill(label, read > 0 && say("{share} read", { share }));
}
