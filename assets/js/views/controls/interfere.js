/** The buttons that change a run from the frame on show, make it longer, or undo a change. */

/** @import { Widget } from "../../lib/widgets.js" */
/** @import { Player } from "../../run/player.js" */

import { h, menu, textButton } from "../../lib/dom.js";
import { watch } from "../../lib/live.js";
import { closePopup } from "../../lib/popup.js";
import { say } from "../../lib/translation.js";
import { changesOf } from "../../run/changes.js";
import {
  applyFromHere,
  extend,
  MAX_ITERATIONS,
  undo,
  whyCannotContinue,
} from "../../run/interference.js";
import { playerAround } from "../../run/player.js";
import { automaticRateAt, scheduleAt } from "../../run/schedule.js";
import { Control } from "./control.js";

/** @type {Widget} */
export function interfere(element, _props, signal) {
  const player = playerAround(element);
  const change = textButton(say("Change from here…"));
  const more = textButton(say("More iterations"), () => extend(player));
  const back = textButton(say("Undo change"), () => undo(player));
  change.dataset.help = say(
    "Change a setting at the frame on show, and go on with momentum and gains kept.",
  );
  element.append(
    back,
    more,
    change,
    menu(change, () => changeForm(player)),
  );

  watch(
    signal,
    () => [player.shown?.scene, player.status, player.state.link],
    () => {
      const { method, iterations = 0 } = player.shown?.scene ?? {};
      const canExtend = method?.extensible && method.settings.includes("iterations");
      more.hidden = !(player.status === "done" && canExtend && iterations < MAX_ITERATIONS);
      back.hidden = !changesOf(player.state.link).length;
    },
  );
}

/** @param {Player} player */
function changeForm(player) {
  player.clock.pause();
  if (!player.shown) return [];
  const { scene, frame, phase } = player.shown;
  const { exaggeration } = scheduleAt(phase.settings, frame.iteration);
  /** @type {import("../../run/types.js").Settings} */
  const inForce = { ...phase.settings, exaggeration };
  const specs = (player.state.form?.controls ?? []).filter(
    ({ name }) => scene.method.tunable.includes(name) && name !== "exaggeration_iterations",
  );
  const disabledReason = whyCannotContinue(player);
  if (disabledReason) return [disabledReason];
  if (!specs.length) return [say("This method has no setting that can change in mid-run.")];

  /** @type {Record<string, string | number | boolean>} */
  const changed = {};
  const controls = specs.map(({ error, note, idle, typed, ...spec }) => {
    const untouched = { ...spec, value: inForce[spec.name], touched: false };
    /** @param {import("./control.js").Value} value */
    const commit = (value) => {
      const number = value === "auto" ? null : Number(value);
      const isSame = value === null || number === untouched.value;
      if (isSame) delete changed[spec.name];
      else changed[spec.name] = value;
      control.show(
        isSame || Number.isNaN(number) ? untouched : { ...spec, value: number, touched: true },
      );
    };
    const control = new Control(untouched, { commit });
    if (spec.automatic) control.showAutomatic(automaticRateAt(phase, frame.iteration));
    return control.element;
  });

  const form = h(
    "form",
    { class: "change-form", novalidate: "" },
    h("h2", {}, say("From iteration {iteration}", { iteration: frame.iteration })),
    h("div", { class: "group" }, ...controls),
    h("button", { class: "btn btn-primary" }, say("Apply from here")),
  );
  form.onsubmit = (event) => {
    event.preventDefault();
    if (!form.reportValidity()) return;
    closePopup();
    player.clock.seek(frame.iteration);
    applyFromHere(player, changed);
  };
  return [form];
}
