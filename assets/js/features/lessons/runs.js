/** A figure of real runs on one timeline. They compute and play only while it is on the screen. */

/** @import { Widget } from "../../lib/widgets.js" */
/** @import { ControlSpec } from "../../run/form.js" */
/** @import { Player } from "../../run/player.js" */

import { latestWins } from "../../lib/latest.js";
import { linkValue } from "../../lib/link.js";
import { live, sleep, watch } from "../../lib/live.js";
import { nothingInFocus, Session } from "../../run/session.js";
import { wholeView } from "../../run/view.js";
import { keepOpening } from "../compare/opener.js";
import {
  foot,
  Knob,
  onApproach,
  playgroundButton,
  publish,
  resetButton,
  showReadouts,
} from "./figure-controls.js";
import { textShown } from "./prose.js";
import { post } from "./server.js";
import { Steps } from "./steps.js";

/** Measuring a map competes with computing the next, so readouts follow at this pace. */
const MEASURE_MILLISECONDS = 600;

/** A room's followers measure only the frame that they rest on, which is the same for them all. */
export const measuring = live({ waitsForRest: false });

/**
 * @typedef {object} RunsOptions
 * @property {string | null} path where to ask for readouts, if it has any
 * @property {Partial<Session["look"]>} look
 * @property {{ spec: ControlSpec, drives: number[] }[]} knobs
 * @property {import("./steps.js").Values[]} steps
 */

/** @type {Widget<RunsOptions>} */
export async function runs(element, { path, look, knobs: specs, steps }, signal) {
  const session = new Session(element, signal);
  const { clock } = session;
  const firstLook = { ...Object.assign(session.look, look) };
  await textShown(); // by then the players inside have joined the session
  const players = [...clock.players];
  const firstLinks = players.map(({ state }) => state.link);

  const knobs = specs.map(({ spec }, index) => new Knob(spec, () => turn(index), false));
  const clicker = new Steps(element, steps, {
    values: () => Object.fromEntries(knobs.map(({ name, value }) => [name, value])),
    set(values) {
      for (const [index, knob] of knobs.entries()) {
        if (!(knob.name in values) || values[knob.name] === knob.value) continue;
        knob.set(values[knob.name]);
        turn(index);
      }
    },
    // A caption speaks of the finished maps, so a press in mid-run goes there first.
    finish() {
      const { playing } = clock.state;
      if (playing) clock.seek(clock.end);
      return playing;
    },
  });

  /** @param {number} index of the knob that has changed */
  function turn(index) {
    const { name, value } = knobs[index];
    for (const place of specs[index].drives) startOver(players[place], { [name]: value ?? "auto" });
  }

  function reset() {
    clicker.forget();
    for (const knob of knobs) knob.set(null);
    Object.assign(session.focus, nothingInFocus());
    Object.assign(session.look, firstLook);
    clock.state.speed = 1;
    for (const [place, player] of players.entries()) {
      Object.assign(player.state, { link: firstLinks[place], view: wholeView() });
      startOver(player);
    }
  }

  const opener = playgroundButton();
  element.querySelector(".figure-foot")?.append(...foot(knobs, resetButton(reset), opener));
  for (const player of players) {
    const roomier = { labels: null }; // a figure has no room for them, but the playground has
    keepOpening(player.element.querySelector("a.opener") ?? opener, player, signal, roomier);
    if (path) keepMeasured(player, `${path}/readouts`, signal);
  }
  watch(
    signal,
    () => players.map(({ status }) => status),
    () => {
      if (players.some(({ status }) => status === "error")) publish(element, "error");
      else if (players.every(({ shown }) => shown)) publish(element, "ready");
    },
  );

  let [hasStarted, wasPlaying] = [false, false];
  onApproach(element, "-10% 0px", signal, (isOnScreen) => {
    if (!isOnScreen) {
      wasPlaying = clock.state.playing;
      clock.pause();
      for (const player of players) player.suspend();
    } else if (hasStarted) {
      for (const player of players) player.resume();
      if (wasPlaying) clock.play();
    } else {
      hasStarted = true;
      for (const player of players) startOver(player);
    }
  });
}

/**
 * Like `Player.set`, but the changes in mid-run that the link holds are kept.
 * @param {Player} player
 * @param {import("../../lib/link.js").LinkValues} [values]
 */
function startOver(player, values) {
  player.set({ changes: linkValue(player.state.link, "changes"), ...values });
}

/**
 * @param {Player} player
 * @param {string} path
 * @param {AbortSignal} signal
 */
function keepMeasured(player, path, signal) {
  const list = /** @type {Element} */ (player.element.querySelector(".readouts"));
  const isWaiting = () => measuring.waitsForRest && player.clock.state.playing;
  const measure = latestWins(async () => {
    if (!player.shown) return;
    if (isWaiting()) {
      for (const value of list.querySelectorAll("dd")) value.textContent = "…";
      return;
    }
    const { run, frame } = player.shown;
    /** @type {{ readouts: import("./figure-controls.js").Readout[] } | { error: string }} */
    const answer = await post(path, { link: run.link, coordinates: [...frame.positions] });
    showReadouts(list, "error" in answer ? [] : answer.readouts);
    list.setAttribute("data-iteration", String(frame.iteration));
    await sleep(MEASURE_MILLISECONDS);
  });
  watch(signal, () => [player.shown, isWaiting()], measure);
}
