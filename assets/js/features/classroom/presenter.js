/** Presenting a list: Page Down and Page Up walk its views, in this tab. */

/** @import { Widget } from "../../lib/widgets.js" */
/** @import { View } from "./server.js" */

import { h, iconButton } from "../../lib/dom.js";
import { addShortcuts } from "../../lib/keys.js";
import { linkValue, setPageLink, withValues } from "../../lib/link.js";
import { watchScoped } from "../../lib/live.js";
import { markPage, setPresenting, site } from "../../lib/site.js";
import { stored } from "../../lib/storage.js";
import { say } from "../../lib/translation.js";
import { applyPageState } from "../../views/address.js";
import { currentSlides } from "../lessons/slides.js";
import { openFigure } from "../lessons/steps.js";
import { advanceQuestion, putQuestion, withdrawQuestion } from "../rooms/questions.js";
import { sitePath } from "../rooms/view.js";
import { addressOf, partsOf } from "./links.js";
import { toast } from "./toast.js";
import { isTravelling, travel } from "./travel.js";

/**
 * @typedef {object} Walk a list as it was when presenting began, and the place in it
 * @property {View[]} views
 * @property {number} index
 * @property {0 | 1 | -1} arriving the direction of the press that led here, until the view opens
 */

const memory = stored("sessionStorage", "tsne-playground.walk.1");

/** @param {Walk | null} walk */
function remember(walk) {
  memory.write(JSON.stringify(walk));
}

/**
 * Start presenting a list.
 * @param {View[]} views
 * @param {number} index
 */
export function present(views, index) {
  if (isTravelling()) return;
  setPresenting(true);
  travelTo({ views, index, arriving: 1 });
}

/** @param {Walk} walk whose view is on another page */
function travelTo(walk) {
  const { path, search } = partsOf(walk.views[walk.index].link);
  travel(path, addressOf(`${path}?${search}${anchorOf(walk)}`, true), () => {
    if (!site.present) setPresenting(true);
    withdrawQuestion();
    showPinsOf(search);
    remember(walk);
  });
}

/**
 * Going back, a whole lesson is entered at its end.
 * @param {Walk} walk
 */
function anchorOf({ views, index, arriving }) {
  const { path, hash } = partsOf(views[index].link);
  return hash || (arriving < 0 && path.startsWith("/lessons/") ? "#end" : "");
}

/** @param {string} link */
function showPinsOf(link) {
  const pin = linkValue(link, "pin");
  if (pin === null) return;
  site.pinned = pin.split(",").filter(Boolean);
  setPageLink(withValues(location.search, { pin }));
}

/** @type {Widget} */
export function presenter(_element, _props, signal) {
  /** @type {Walk | null} */
  const walk = JSON.parse(memory.read() ?? "null");
  if (!walk) return;
  // A lecturer may follow a slide's link and come back, but has left the list by any other way.
  const isDetour = document.referrer.startsWith(`${location.origin}/`);
  if (!site.present || !(isOnPage(walk.views[walk.index]) || isDetour)) return remember(null);
  const walker = new Walker(walk);
  walker.arrive();
  watchScoped(
    signal,
    () => [site.present],
    (life) => site.present && walker.start(life),
  );
}

/** @param {View} view */
function isOnPage({ link }) {
  return partsOf(link).path === sitePath();
}

class Walker {
  #walk;
  #counter = h("span");
  #note = h("div", { class: "presenter-note", role: "note", hidden: "" });

  /** @param {Walk} walk */
  constructor(walk) {
    this.#walk = walk;
  }

  get #view() {
    return this.#walk.views[this.#walk.index];
  }

  /** @param {AbortSignal} life ends when presenting does */
  start(life) {
    const [back, forward] = [say("Back through the list"), say("On through the list")];
    const bar = h(
      "div",
      { class: "presenter-bar" },
      iconButton("back", back, () => this.#step(-1)),
      this.#counter,
      iconButton("forward", forward, () => this.#step(1)),
    );
    document.querySelector(".site-header")?.prepend(bar);
    document.body.append(this.#note);
    markPage(life, "data-walking");
    life.addEventListener("abort", () => {
      bar.remove();
      this.#note.remove();
    });
    addShortcuts(
      life,
      { keys: ["PageDown"], label: forward, act: () => this.#step(1) },
      { keys: ["PageUp"], label: back, act: () => this.#step(-1) },
      { keys: ["N"], label: say("Show your note, or hide it"), act: () => this.#toggleNote() },
    );
  }

  #toggleNote() {
    this.#note.textContent = this.#view.note || say("This view has no note.");
    this.#note.hidden = !this.#note.hidden;
  }

  /** @param {1 | -1} direction */
  #step(direction) {
    if (isTravelling() || this.#stepWithin(direction)) return;
    const index = this.#walk.index + direction;
    if (index in this.#walk.views) this.#go(index, direction);
    else if (direction > 0) toast(say("That was the last view."), this.#wayBack());
  }

  #wayBack() {
    return h("a", { href: addressOf("/class") }, say("Open my class"));
  }

  /**
   * A question comes first, then a slide's steps, then the other slides of a whole lesson.
   * @param {1 | -1} direction
   * @returns {boolean} whether the view had a use for the press
   */
  #stepWithin(direction) {
    if (direction > 0 && advanceQuestion()) return true;
    const slides = currentSlides();
    if (!slides) return false;
    const isWholeLesson = isOnPage(this.#view) && !partsOf(this.#view.link).hash;
    return slides.stepWithin(direction) || (isWholeLesson && slides.turn(direction));
  }

  /**
   * @param {number} index
   * @param {1 | -1} direction
   */
  #go(index, direction) {
    const walk = { ...this.#walk, index, arriving: direction };
    const view = walk.views[index];
    if (!isOnPage(view)) return travelTo(walk);
    withdrawQuestion();
    this.#walk = walk;
    const { search } = partsOf(view.link);
    if (currentSlides()) showSlide(anchorOf(walk), search, direction);
    else showRuns(search);
    this.arrive();
  }

  /** Going back to a view does not put its question again. */
  arrive() {
    const { index, views, arriving } = this.#walk;
    const { title, question } = this.#view;
    this.#counter.textContent = `${index + 1} / ${views.length}`;
    this.#counter.title = title;
    this.#note.hidden = true;
    toast();
    if (arriving > 0 && question) putQuestion(question);
    else if (arriving && !currentSlides()) toast(h("strong", {}, title));
    remember(Object.assign(this.#walk, { arriving: 0 }));
  }
}

/**
 * Going back to a figure finds it as it was left, unless its view has values of its own.
 * @param {string} anchor of a slide of the open lesson
 * @param {string} link
 * @param {1 | -1} direction
 */
function showSlide(anchor, link, direction) {
  const screens = [...document.querySelectorAll(".lesson .screen")];
  const index = Math.max(
    0,
    screens.findIndex(({ id }) => `#${encodeURIComponent(id)}` === anchor),
  );
  const isOnShow = screens[index] === currentSlides()?.screen;
  if (direction > 0 || link || isOnShow) openFigure(screens[index], link);
  currentSlides()?.show(index);
}

/**
 * Show another view on the open playground or comparison, as if the page had loaded with it.
 * @param {string} link
 */
function showRuns(link) {
  showPinsOf(link);
  // Otherwise a view of the same run would play on from where the last one was.
  if (linkValue(link, "frame") === null) applyPageState(withValues(link, { frame: 0 }));
  applyPageState(link);
}
