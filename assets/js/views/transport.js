/** Play, pause, step, restart, speed and the timeline. */

/** @import { Widget } from "../lib/widgets.js" */
/** @import { Session } from "../run/session.js" */

import { fill, h, icon, iconButton } from "../lib/dom.js";
import { addShortcuts } from "../lib/keys.js";
import { watch } from "../lib/live.js";
import { setPresenting, site } from "../lib/site.js";
import { say } from "../lib/translation.js";
import { nothingInFocus, sessionAround } from "../run/session.js";

const SPEEDS = [0.1, 0.25, 0.5, 1, 2, 4, 10];
const LONG_STEP = 10;

/** @type {Widget} */
export function transport(element, _props, signal) {
  const { clock } = /** @type {Session} */ (sessionAround(element));
  const play = iconButton("play", say("Play"), () => clock.toggle());
  play.classList.add("play");
  const timeline = h("input", {
    type: "range",
    class: "timeline",
    "aria-label": say("Iteration"),
    oninput: () => clock.seek(timeline.valueAsNumber),
  });
  const speed = h(
    "select",
    { class: "form-select speed", "aria-label": say("Speed"), title: say("Speed") },
    ...SPEEDS.map((value) => h("option", { value }, say("{speed}×", { speed: value }))),
  );
  speed.onchange = () => Object.assign(clock.state, { speed: Number(speed.value) });
  element.append(
    iconButton("restart", say("Restart"), () => clock.restart()),
    iconButton("back", say("Step back"), () => clock.step(-1)),
    play,
    iconButton("forward", say("Step forward"), () => clock.step(1)),
    timeline,
    speed,
  );

  watch(
    signal,
    () => [clock.state.playing, clock.state.speed],
    () => {
      const label = clock.state.playing ? say("Pause") : say("Play");
      Object.assign(play, { title: label, ariaLabel: label });
      fill(play, icon(clock.state.playing ? "pause" : "play"));
      speed.value = String(clock.state.speed);
    },
  );
  watch(
    signal,
    () => [clock.iteration, clock.arrived, clock.end],
    () => {
      const { iteration, arrived, end } = clock;
      timeline.max = String(end);
      timeline.valueAsNumber = iteration;
      timeline.style.setProperty("--filled", String(iteration / (end || 1)));
      timeline.style.setProperty("--arrived", String(arrived / (end || 1)));
    },
  );
}

/**
 * @param {Pick<Session, "clock" | "focus">} session
 * @param {AbortSignal} signal
 */
export function addPlaybackKeys({ clock, focus }, signal) {
  const step = (/** @type {number} */ direction) => (/** @type {KeyboardEvent} */ event) =>
    clock.step(direction * (event.shiftKey ? LONG_STEP : 1));
  const letGo = () => {
    if (Object.values(focus).some((value) => value !== null))
      Object.assign(focus, nothingInFocus());
    else if (site.present) setPresenting(false);
  };
  addShortcuts(
    signal,
    { keys: [" "], label: say("Play or pause"), act: () => clock.toggle() },
    { keys: ["ArrowRight", "PageDown"], label: say("Step forward; ten with Shift"), act: step(1) },
    { keys: ["ArrowLeft", "PageUp"], label: say("Step back; ten with Shift"), act: step(-1) },
    { keys: ["Home"], label: say("Go to the start"), act: () => clock.seek(0) },
    { keys: ["End"], label: say("Go to the end"), act: () => clock.seek(clock.end) },
    { keys: ["Escape"], label: say("Clear the selection, or stop presenting"), act: letGo },
  );
}
