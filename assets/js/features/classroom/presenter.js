/** Presenting a list: Page Down and Page Up walk its views, in this tab. */

/** @import { Widget } from "../../lib/widgets.js" */
/** @import { View } from "./server.js" */

import { h, iconButton } from "../../lib/dom.js";
import { addShortcuts } from "../../lib/keys.js";
import { linkValue, setPageLink, withValues } from "../../lib/link.js";
import { watchScoped } from "../../lib/live.js";
import { site } from "../../lib/site.js";
import { stored } from "../../lib/storage.js";
import { say } from "../../lib/translation.js";
import { applyPageState } from "../../views/address.js";
import { currentSlides } from "../lessons/slides.js";
import { stepsIn } from "../lessons/steps.js";
import { advanceQuestion, putQuestion, withdrawQuestion } from "../rooms/questions.js";
import { addressOf, pagePath, partsOf } from "./links.js";
import { toast } from "./toast.js";

/**
 * @typedef {object} Walk the whole list goes from page to page, so a press waits for no server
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
  remember({ views, index, arriving: 1 });
  location.assign(addressOf(views[index].link, true));
}

/** @type {Widget} */
export function presenter(_element, _props, signal) {
  /** @type {Walk | null} */
  const walk = JSON.parse(memory.read() ?? "null");
  if (!walk) return;
  // A lecturer may stop presenting to change a control, but has left the list by going elsewhere.
  if (!site.present && !isOnPage(walk.views[walk.index])) return remember(null);
  const walker = new Walker(walk);
  watchScoped(
    signal,
    () => [site.present],
    (life) => site.present && walker.start(life),
  );
}

/** @param {View} view */
function isOnPage({ link }) {
  return partsOf(link).path === pagePath();
}

class Walker {
  #walk;
  #counter = h("span");
  #note = h("div", { class: "presenter-note", role: "note", hidden: "" });
  /** While another page loads, this one's slides and question are no longer the view's. */
  #isLeaving = false;

  /** @param {Walk} walk */
  constructor(walk) {
    this.#walk = walk;
    addEventListener("pageshow", () => {
      this.#isLeaving = false;
    });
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
    this.#arrive();
  }

  #toggleNote() {
    this.#note.textContent = this.#view.note || say("This view has no note.");
    this.#note.hidden = !this.#note.hidden;
  }

  /** @param {1 | -1} direction */
  #step(direction) {
    if (!this.#isLeaving && this.#stepWithin(direction)) return;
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
    withdrawQuestion();
    remember(Object.assign(this.#walk, { index, arriving: direction }));
    const { path, search, hash } = partsOf(this.#view.link);
    const isLesson = path.startsWith("/lessons/");
    const anchor = isLesson ? hash || (direction > 0 ? "#start" : "#end") : "";
    if (this.#isLeaving || !isOnPage(this.#view)) {
      this.#leaveFor(addressOf(`${path}?${search}${anchor}`, true));
      return;
    }
    if (isLesson) showSlide(anchor, direction);
    else showRuns(search);
    this.#arrive();
  }

  /** @param {string} address */
  #leaveFor(address) {
    this.#isLeaving = true;
    const withoutHash = (/** @type {string} */ url) =>
      new URL(url, location.href).href.split("#")[0];
    const isThisPage = withoutHash(address) === withoutHash(location.href);
    location.assign(address);
    if (isThisPage) location.reload();
  }

  /** Going back to a view does not put its question again. */
  #arrive() {
    const { index, views, arriving } = this.#walk;
    const { title, question } = this.#view;
    this.#counter.textContent = `${index + 1} / ${views.length}`;
    this.#counter.title = title;
    this.#note.hidden = true;
    if (arriving > 0 && question) {
      toast();
      putQuestion(question);
    } else if (arriving) toast(h("strong", {}, title));
    remember(Object.assign(this.#walk, { arriving: 0 }));
  }
}

/**
 * @param {string} anchor of a slide of the open lesson
 * @param {1 | -1} direction
 */
function showSlide(anchor, direction) {
  const screens = [...document.querySelectorAll(".lesson .screen")];
  const index = Math.max(
    0,
    screens.findIndex(({ id }) => `#${encodeURIComponent(id)}` === anchor),
  );
  if (direction > 0) stepsIn(screens[index])?.rewind();
  currentSlides()?.show(index);
}

/**
 * Show another view on the open playground or comparison, as if the page had loaded with it.
 * @param {string} link
 */
function showRuns(link) {
  const pin = linkValue(link, "pin");
  if (pin !== null) {
    site.pinned = pin.split(",").filter(Boolean);
    setPageLink(withValues(location.search, { pin }));
  }
  // Otherwise a view of the same run would play on from where the last one was.
  if (linkValue(link, "frame") === null) applyPageState(withValues(link, { frame: 0 }));
  applyPageState(link);
}
