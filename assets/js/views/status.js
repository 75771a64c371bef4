/** The status line: iteration, cost and schedule; and under it, what to know about the run. */

/** @import { Widget } from "../lib/widgets.js" */
/** @import { Player, Shown } from "../run/player.js" */

import { h } from "../lib/dom.js";
import { watch } from "../lib/live.js";
import { format, rounded, say } from "../lib/translation.js";
import { playerAround } from "../run/player.js";
import { scheduleAt } from "../run/schedule.js";

/** @type {Widget<{ brief?: boolean }>} */
export function status(element, { brief }, signal) {
  const player = playerAround(element);
  const [iteration, cost, schedule] = [h("strong"), h("strong"), h("span")];
  element.append(iteration, cost, schedule);
  watch(
    signal,
    () => [player.shown, player.state.form],
    () => {
      if (!player.shown) return;
      const { scene, frame } = player.shown;
      const counts = { iteration: frame.iteration, total: scene.iterations };
      iteration.textContent = scene.iterations ? say("{iteration} / {total}", counts) : "";
      // Beside other maps, one with no steps is a picture to compare with, and needs no cost.
      const isStill = brief && !scene.iterations;
      cost.textContent = isStill ? "" : `${scene.method.cost} ${formatCost(frame.cost)}`;
      const facts = [
        ...shuffled(player),
        ...changed(player, player.shown),
        ...inForce(player.shown),
      ];
      // A narrow line breaks between the facts, never within one.
      schedule.textContent = brief ? "" : facts.map((f) => f.replaceAll(" ", "\u00a0")).join(" · ");
    },
  );
}

/** @param {number} cost */
export function formatCost(cost) {
  const decimals = { minimumFractionDigits: 3, maximumFractionDigits: 3 };
  // Three decimals would show a small cost as zero. Under a billionth it is only rounding.
  if (cost > 1e-9 && cost < 1e-3) return rounded(cost, 2);
  return cost >= 1000 ? rounded(cost, 4) : format(cost, decimals);
}

/**
 * Said here too, since presenting hides the data's title and notes.
 * @param {Player} player
 */
function shuffled({ state }) {
  const isOn = state.form?.controls.some(({ name, value }) => name === "shuffle" && value);
  return isOn ? [say("Shuffled")] : [];
}

/**
 * The settings that were changed on the way, since the controls show those of the start.
 * @param {Player} player
 * @param {Shown} shown
 */
function changed({ state }, { phase, scene }) {
  if (!scene.changes.length) return [];
  return (state.form?.controls ?? [])
    .filter(({ name }) => scene.method.tunable.includes(name) && !name.startsWith("exaggeration"))
    .filter(({ name, value }) => phase.settings[name] !== value)
    .map(({ name, label }) => {
      const value = phase.settings[name];
      return `${label.toLowerCase()} ${value === null ? say("auto") : rounded(Number(value), 6)}`;
    });
}

/** @param {Shown} shown */
function inForce({ scene, frame, phase }) {
  if (!scene.method.settings.includes("momentum_switch")) return [];
  const { exaggeration, momentum } = scheduleAt(phase.settings, frame.iteration);
  /** @type {Record<string, string>} */
  const repulsions = {
    exact: say("exact forces"),
    mesh: say("mesh forces"),
    "barnes-hut": say("Barnes-Hut forces"),
  };
  return [
    say("exaggeration ×{factor}", { factor: exaggeration }),
    say("momentum {value}", { value: momentum }),
    ...(scene.repulsion ? [repulsions[scene.repulsion]] : []),
  ];
}

/** @typedef {(notes: HTMLElement, player: Player, signal: AbortSignal) => void} Note */

/** @type {Note[]} */
const registeredNotes = [];

/** @param {Note} note puts itself before the run's own notes, while it applies */
export function registerNote(note) {
  registeredNotes.push(note);
}

/** @type {Widget} */
export function notes(element, _props, signal) {
  const player = playerAround(element);
  const text = element.appendChild(new Text());
  for (const note of registeredNotes) note(element, player, signal);
  watch(
    signal,
    () => [player.shown?.scene],
    () => {
      const { notes = [], stride = 1 } = player.shown?.scene ?? {};
      const thinned = say("One frame in {stride} is kept, to bound memory.", { stride });
      text.data = [...notes, ...(stride > 1 ? [thinned] : [])].join(" ");
    },
  );
}
