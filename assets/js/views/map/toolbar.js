/** The map's tools: how a drag acts, how points are drawn, and search. */

/** @import { Player, Tool } from "../../run/player.js" */

import { h, iconButton, menu } from "../../lib/dom.js";
import { addShortcuts } from "../../lib/keys.js";
import { watch } from "../../lib/live.js";
import { hideTooltip, showTooltip } from "../../lib/tooltip.js";
import { say } from "../../lib/translation.js";
import { whyCannotContinue } from "../../run/interference.js";
import { wholeView } from "../../run/view.js";
import { MIN_DENSITY_POINTS } from "./density.js";
import { finder } from "./finder.js";

/**
 * Why points cannot be dragged in this run, if they cannot.
 * @param {Player} player
 */
function whyNotDraggable(player) {
  if (player.shown?.scene.method.draggable === false) {
    return say("In this method a function places the points, so they cannot be dragged.");
  }
  if (player.shown?.scene.dims === 3) {
    return say(
      "In 3-D a drag turns the map, since the screen cannot say how deep to move a point.",
    );
  }
  return whyCannotContinue(player);
}

/** @param {Player} player */
export function toolInUse(player) {
  const canDrag = player.source.answers.form && !whyNotDraggable(player);
  return player.state.tool === "move" && !canDrag ? "pan" : player.state.tool;
}

/**
 * @param {Player} player
 * @param {AbortSignal} signal
 */
export function toolbar(player, signal) {
  const moveLabel = say("Drag points: the run goes on from where you drop them");
  const pick = (/** @type {Tool} */ tool) => () => Object.assign(player.state, { tool });
  const tools = {
    move: iconButton("move", moveLabel, pick("move")),
    pan: iconButton("pan", say("Pan or turn the map"), pick("pan")),
    lasso: iconButton("lasso", say("Select with a lasso, as Shift and a drag do"), pick("lasso")),
  };
  const fit = () => Object.assign(player.state, { view: wholeView() });
  const [look, find] = [
    iconButton("palette", say("Labels and marks")),
    iconButton("find", say("Find a point")),
  ];
  addShortcuts(signal, { keys: ["/"], label: say("Find a point"), act: () => find.click() });

  tools.move.hidden = !player.source.answers.form;
  // A finger cannot hover to read why the tool is off.
  tools.move.addEventListener("click", (event) => {
    const reason = whyNotDraggable(player);
    if (reason) showTooltip(event, reason);
  });
  tools.move.onblur = hideTooltip;
  watch(
    signal,
    () => [player.state.tool, whyNotDraggable(player)],
    () => {
      const reason = whyNotDraggable(player);
      const inUse = toolInUse(player);
      for (const [tool, button] of Object.entries(tools))
        button.ariaPressed = String(tool === inUse);
      Object.assign(tools.move, { ariaDisabled: String(!!reason), title: reason ?? moveLabel });
    },
  );
  return h(
    "div",
    { class: "toolbar" },
    ...[...Object.values(tools), iconButton("fit", say("Fit the map in view"), fit), look, find],
    menu(look, () => lookOptions(player)),
    finder(player, find),
  );
}

/** @param {Player} player */
function lookOptions({ look, shown, source: { answers } }) {
  if (!shown) return [];
  const { data, dims } = shown.scene;

  /**
   * @param {"labels" | "density" | "trails" | "images"} name
   * @param {string} label
   * @param {string | false} disabledReason
   */
  const toggle = (name, label, disabledReason) => {
    const box = h("input", { type: "checkbox", class: "form-check-input" });
    Object.assign(box, {
      checked: look[name] && !disabledReason,
      disabled: Boolean(disabledReason),
    });
    box.onchange = () => Object.assign(look, { [name]: box.checked });
    return h(
      "label",
      { class: "check" },
      box,
      label,
      disabledReason && h("small", {}, disabledReason),
    );
  };
  return [
    toggle("labels", say("Names on the map"), false),
    data.points >= MIN_DENSITY_POINTS && toggle("density", say("Density"), false),
    toggle("trails", say("Trails"), dims === 1 && say("In 1-D the whole paths are drawn.")),
    answers.images &&
      toggle("images", say("Draw the images"), !data.imageShape && say("This data has no images.")),
  ];
}
