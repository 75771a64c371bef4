/** A short tour. It stands above the map, covers nothing, and moves on when the reader has acted. */

/** @import { Widget } from "../../lib/widgets.js" */
/** @import { Player } from "../../run/player.js" */

import { fill, h, iconButton, onButton, textButton } from "../../lib/dom.js";
import { linkValue } from "../../lib/link.js";
import { live, onRefresh, watchScoped } from "../../lib/live.js";
import { site } from "../../lib/site.js";
import { stored } from "../../lib/storage.js";
import { say } from "../../lib/translation.js";
import { playerAround } from "../../run/player.js";
import { lessonLink } from "../../views/lesson-link.js";

/**
 * @typedef {object} Step
 * @property {string} text
 * @property {string} target a selector for what to use
 * @property {() => () => boolean} begin gives the test of whether the reader has done it
 */

const [CLOSED, OFFERED] = [-2, -1];
const wasOffered = stored("localStorage", "tsne-playground.tour.1");

/** @type {Widget} */
export function tour(element, _props, signal) {
  const player = playerAround(element);
  // Someone who follows a link came for what it shows.
  const isOffered = !wasOffered.read() && !player.state.link && !site.present;
  const state = live({ step: isOffered ? OFFERED : CLOSED });
  if (isOffered) wasOffered.write("offered");
  const go = (/** @type {number} */ step) => () => Object.assign(state, { step });
  const text = h("span", { role: "status" });
  const buttons = h("span", { class: "tour-buttons" });
  element.append(text, buttons);
  onButton("tour", go(0), signal);

  watchScoped(
    signal,
    () => [state.step],
    (life) => {
      const steps = stepsFor(player);
      const step = steps[state.step];
      const close = iconButton("close", say("Close the tour"), go(CLOSED));
      const hadFocus = buttons.contains(document.activeElement);
      element.hidden = state.step === CLOSED;
      element.classList.toggle("under-way", state.step >= 0);
      if (step) {
        const count = { number: state.step + 1, total: steps.length };
        fill(text, h("strong", {}, say("{number} of {total}", count)), " ", step.text);
        fill(buttons, textButton(say("Skip"), go(state.step + 1)), close);
        pointAt(player.element.querySelector(step.target), life);
        const [isDone, next] = [step.begin(), go(state.step + 1)];
        onRefresh(life, () => isDone() && next());
      } else if (state.step >= 0) {
        const lessons = lessonLink("/lessons", { class: "btn btn-primary" }, say("Lessons"));
        const hasPoint = () => player.focus.point !== null;
        const overlays = say(
          "The lines lead to that point’s neighbours in the data, and the arrows are the forces on it.",
        );
        fill(text, hasPoint() && `${overlays} `, say("The lessons tell the rest."));
        fill(buttons, lessons, close);
        // These words are about the point, so they go when it does.
        if (hasPoint()) onRefresh(life, () => hasPoint() || go(CLOSED)());
      } else fill(buttons, textButton(say("Take the tour"), go(0), "btn-primary"), close);
      if (hadFocus) buttons.querySelector("button")?.focus({ preventScroll: true });
    },
  );
}

/**
 * @param {Player} player
 * @returns {Step[]}
 */
function stepsFor(player) {
  const { state, clock, focus } = player;
  const perplexity = () => linkValue(state.link, "perplexity");
  /** @type {Step} */
  const slide = {
    text: say("Move Perplexity: it sets how many neighbours each point listens to."),
    target: ".control[data-setting=perplexity]",
    begin: () => changeIn(perplexity),
  };
  /** @type {Step} */
  const pause = {
    text: say("Pause the run while the points are moving. If it has ended, play it again first."),
    target: ".transport .play",
    begin() {
      let hasPlayed = false;
      return () => {
        hasPlayed ||= clock.state.playing;
        return hasPlayed && player.status === "paused";
      };
    },
  };
  /** @type {Step} */
  const pick = {
    text: say("Click a point on the map, or find one with the magnifier, to ask why it is there."),
    target: ".map .plot",
    begin() {
      const hasChanged = changeIn(() => focus.point);
      return () => hasChanged() && focus.point !== null;
    },
  };
  const settings = player.shown?.scene.method.settings ?? ["perplexity", "iterations"];
  return [
    ...(settings.includes("perplexity") ? [slide] : []),
    ...(settings.includes("iterations") ? [pause] : []),
    pick,
  ];
}

/**
 * A test of whether a value is no longer what it is now.
 * @param {() => unknown} read
 */
function changeIn(read) {
  const before = read();
  return () => read() !== before;
}

/**
 * @param {Element | null} target
 * @param {AbortSignal} life
 */
function pointAt(target, life) {
  target?.classList.add("tour-target");
  target?.scrollIntoView({ block: "nearest" });
  life.addEventListener("abort", () => target?.classList.remove("tour-target"));
}
