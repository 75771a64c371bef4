/** Presenting a lesson: one screen, answer or step of a figure at a time, moved by a clicker. */

import { h, iconButton } from "../../lib/dom.js";
import { addShortcuts } from "../../lib/keys.js";
import { Restartable } from "../../lib/latest.js";
import { withSiteValues } from "../../lib/link.js";
import { watchScoped } from "../../lib/live.js";
import { setPresenting, site } from "../../lib/site.js";
import { say } from "../../lib/translation.js";
import { stepsIn } from "./steps.js";

/**
 * All that another browser needs to show a screen as this one does.
 * @typedef {object} Slide
 * @property {string} anchor
 * @property {boolean} isRevealed whether the answer that it hides is on show
 * @property {import("./steps.js").Values} values of its figure's controls
 */

/** How much of the window a press scrolls, on a screen too tall for it. */
const SCROLL_SHARE = 0.7;

/** @type {Slides | null} */
let mounted = null;

/** The slides of the lesson on the page, or null on any other page. */
export function currentSlides() {
  return mounted;
}

export class Slides {
  #index = 0;
  #lesson;
  #screens;
  #counter = h("span");
  #onShow;
  #holding = new Restartable();

  /**
   * @param {HTMLElement} lesson
   * @param {string} slug
   * @param {Element[]} screens
   * @param {(index: number) => void} onShow
   * @param {AbortSignal} signal
   */
  constructor(lesson, slug, screens, onShow, signal) {
    this.slug = slug;
    this.#lesson = lesson;
    this.#screens = screens;
    this.#onShow = onShow;
    mounted = this;
    signal.addEventListener("abort", () => {
      this.#holding.abort();
      if (mounted === this) mounted = null;
    });
    const [back, forward] = [say("Previous screen"), say("Next screen")];
    lesson.append(
      h(
        "div",
        { class: "slide-bar" },
        iconButton("back", back, () => this.#step(-1)),
        this.#counter,
        iconButton("forward", forward, () => this.#step(1)),
      ),
    );
    const shortcuts = [
      { keys: ["ArrowRight", "PageDown", " "], label: forward, act: () => this.#step(1) },
      { keys: ["ArrowLeft", "PageUp"], label: back, act: () => this.#step(-1) },
      { keys: ["Home"], label: say("Go to the start"), act: () => this.show(0) },
      { keys: ["End"], label: say("Go to the end"), act: () => this.show(screens.length - 1) },
      { keys: ["Escape"], label: say("Stop presenting"), act: () => setPresenting(false) },
    ];

    // A reader who is not presenting needs these keys to scroll.
    let wasPresenting = false;
    watchScoped(
      signal,
      () => [site.present],
      (life) => {
        if (site.present) {
          addShortcuts(life, ...shortcuts);
          this.show(this.#index);
        } else if (wasPresenting) screens[this.#index].scrollIntoView({ behavior: "instant" });
        wasPresenting = site.present;
      },
    );
  }

  get screen() {
    return this.#screens[this.#index];
  }

  /** @returns {Slide} */
  read() {
    const { screen } = this;
    // Unless it is presenting, a page also shows the answers that its reader once gave.
    const shown = `details[open], .statement[data-outcome${site.present ? "" : "=shown"}]`;
    const values = stepsIn(screen)?.values ?? {};
    return { anchor: screen.id, isRevealed: Boolean(screen.querySelector(shown)), values };
  }

  /**
   * Show a screen as another browser has it, in this one's layout.
   * @param {Slide} slide
   * @param {boolean} isArriving whether to go to it too
   * @returns {boolean} false while its figure is not ready for the values
   */
  apply({ anchor, isRevealed, values }, isArriving) {
    const index = this.#screens.findIndex(({ id }) => id === anchor);
    if (index < 0) return true;
    const [screen, steps] = [this.#screens[index], stepsIn(this.#screens[index])];
    if (isArriving) this.show(index);
    if (isArriving && !site.present) this.holdInView(screen);
    if (isRevealed) reveal(screen);
    if (steps) steps.values = values;
    return Boolean(steps) || !screen.querySelector(".figure-body");
  }

  /**
   * Equations and figures above a screen change height as they arrive, so it is held at the top of
   * the window until the reader takes over.
   * @param {Element} screen
   */
  holdInView(screen) {
    const signal = this.#holding.restart();
    const observer = new ResizeObserver(() => screen.scrollIntoView({ behavior: "instant" }));
    observer.observe(this.#lesson);
    signal.addEventListener("abort", () => observer.disconnect());
    for (const type of ["wheel", "pointerdown", "keydown", "hashchange"]) {
      addEventListener(type, () => this.#holding.abort(), { signal, passive: true });
    }
  }

  /**
   * Take a screen as the current one, without moving the page.
   * @param {number} index
   */
  follow(index) {
    this.#index = index;
    for (const [i, screen] of this.#screens.entries())
      screen.toggleAttribute("data-current", i === index);
    this.#counter.textContent = `${index + 1} / ${this.#screens.length}`;
  }

  /** @param {number} index */
  show(index) {
    this.follow(index);
    history.replaceState(null, "", `#${this.#screens[index].id}`);
    scrollTo({ top: 0, behavior: "instant" });
    this.#onShow(index);
  }

  /**
   * Reveal an answer, take a figure's step, or scroll.
   * @param {1 | -1} direction
   * @returns {boolean} whether the screen had a use for the press
   */
  stepWithin(direction) {
    if (direction > 0 && reveal(this.screen)) return true;
    if (stepsIn(this.screen)?.take(direction)) return true;
    const room =
      direction > 0 ? document.documentElement.scrollHeight - innerHeight - scrollY : scrollY;
    if (room <= innerHeight / 20) return false;
    scrollBy({ top: direction * SCROLL_SHARE * innerHeight, behavior: "instant" });
    return true;
  }

  /**
   * @param {1 | -1} direction
   * @returns {boolean} whether the lesson has another screen that way
   */
  turn(direction) {
    const next = this.#screens[this.#index + direction];
    if (!next) return false;
    if (direction > 0) stepsIn(next)?.rewind();
    this.show(this.#index + direction);
    return true;
  }

  /** @param {1 | -1} direction */
  #step(direction) {
    if (!this.stepWithin(direction) && !this.turn(direction)) this.#leave(direction);
  }

  /** @param {1 | -1} direction */
  #leave(direction) {
    const link = this.#lesson.querySelector(direction > 0 ? "a[rel=next]" : "a[rel=prev]");
    if (!(link instanceof HTMLAnchorElement)) return;
    location.href = withSiteValues(link.pathname + (direction > 0 ? "" : "#end"), { present: 1 });
  }
}

/**
 * Show the answer that a screen hides.
 * @param {Element} screen
 * @returns {boolean} whether it hid one
 */
export function reveal(screen) {
  const hider = screen.querySelector("details:not([open]), .statement:not([data-outcome])");
  if (hider instanceof HTMLDetailsElement) hider.open = true;
  else hider?.dispatchEvent(new Event("reveal"));
  return Boolean(hider);
}
