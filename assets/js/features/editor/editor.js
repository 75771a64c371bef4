/** The editor: its tools, its board, and a line on what the tool in hand does. */

/** @import { Widget } from "../../lib/widgets.js" */
/** @import { Sketch } from "./sketch.js" */
/** @import { Tool } from "./strokes.js" */

import { h, iconButton, uniqueId } from "../../lib/dom.js";
import { watch } from "../../lib/live.js";
import { say } from "../../lib/translation.js";
import { playerAround } from "../../run/player.js";
import { swatchIcon } from "../../views/map/marks.js";
import { Board } from "./board.js";
import { GROUPS } from "./drawing.js";
import { sketchOf } from "./sketch.js";

/** @returns {Record<Tool, { icon: string, label: string, hint: string }>} */
function tools() {
  return {
    draw: { icon: "edit", label: say("Draw"), hint: say("Click to add a point, or drag one.") },
    spray: { icon: "spray", label: say("Spray"), hint: say("Hold and sweep to spray points.") },
    shift: {
      icon: "pan",
      label: say("Move a group"),
      hint: say("Drag all the points of one colour."),
    },
    recolour: {
      icon: "brush",
      label: say("Recolour"),
      hint: say("Sweep over points to give them the chosen colour."),
    },
    erase: { icon: "erase", label: say("Erase"), hint: say("Sweep over points to erase them.") },
  };
}

/** @type {Widget} */
export function editor(element, _props, signal) {
  const player = playerAround(element);
  const sketch = /** @type {Sketch} */ (sketchOf(player));
  const [hint, count] = [h("span", { id: uniqueId() }), h("span", { role: "status" })];
  const box = h("div", { class: "board" });
  const bar = h(
    "div",
    { class: "editor-bar" },
    toolButtons(sketch, signal),
    groupButtons(sketch, signal),
    stepButtons(sketch, signal),
  );
  element.append(bar, box, h("div", { class: "caption" }, hint, count));
  const board = new Board(box, sketch, player.focus, signal);
  board.surface.canvas.setAttribute("aria-describedby", hint.id);
  // On a phone, the gallery's button is so far down that the board would open behind the map.
  requestAnimationFrame(() => element.closest(".panel")?.scrollIntoView({ block: "nearest" }));

  const { maxPoints } = sketch.options;
  watch(
    signal,
    () => [sketch.state.tool, sketch.points.length, board.state.byKeys],
    () => {
      const { tool } = sketch.state;
      const points = sketch.points.length;
      count.textContent = say("{points} of {most}", { points, most: maxPoints });
      if (points >= maxPoints && (tool === "draw" || tool === "spray")) {
        hint.textContent = say("The drawing is full. Erase some points to add others.");
      } else if (board.state.byKeys) {
        hint.textContent = say(
          "Arrows move, Enter uses the tool, N finds the next point, Delete erases.",
        );
      } else hint.textContent = tools()[tool].hint;
    },
  );

  /** @param {KeyboardEvent} event */
  function undoOrRedo(event) {
    const key = event.key.toLowerCase();
    const isTyping =
      event.target instanceof Element &&
      event.target.matches("[type=text], [type=search], textarea");
    if (!(event.ctrlKey || event.metaKey) || !["z", "y"].includes(key) || isTyping) return;
    event.preventDefault();
    if (key === "y" || event.shiftKey) sketch.redo();
    else sketch.undo();
  }
  addEventListener("keydown", undoOrRedo, { signal });
  signal.addEventListener("abort", () => sketch.cancel());
}

/**
 * @param {Sketch} sketch
 * @param {AbortSignal} signal
 */
function toolButtons({ state }, signal) {
  const buttons = Object.entries(tools()).map(([tool, { icon, label, hint }]) => {
    const button = iconButton(icon, label, () => Object.assign(state, { tool }));
    button.dataset.help = `${label}: ${hint}`;
    return Object.assign(button, { value: tool });
  });
  return choice(say("Tool"), buttons, () => state.tool, signal);
}

/**
 * @param {Sketch} sketch
 * @param {AbortSignal} signal
 */
function groupButtons({ state, options }, signal) {
  const buttons = options.swatches.map((swatch, group) => {
    const title = say("Group {name}", { name: GROUPS[group] });
    const onclick = () => {
      state.group = group;
      if (state.tool === "erase" || state.tool === "shift") state.tool = "draw";
    };
    const attributes = { type: "button", class: "tool chip", value: group, "aria-label": title };
    return h("button", { ...attributes, title, onclick }, swatchIcon(swatch));
  });
  return choice(say("Group"), buttons, () => state.group, signal);
}

/**
 * Buttons of which the one with the chosen value is pressed.
 * @param {string} label
 * @param {HTMLButtonElement[]} buttons
 * @param {() => string | number} chosen
 * @param {AbortSignal} signal
 */
function choice(label, buttons, chosen, signal) {
  watch(
    signal,
    () => [chosen()],
    () => {
      for (const button of buttons) button.ariaPressed = String(button.value === String(chosen()));
    },
  );
  return h("div", { role: "group", "aria-label": label }, ...buttons);
}

/**
 * @param {Sketch} sketch
 * @param {AbortSignal} signal
 */
function stepButtons(sketch, signal) {
  const undo = iconButton("undo", say("Undo"), () => sketch.undo());
  const redo = iconButton("redo", say("Redo"), () => sketch.redo());
  const clear = iconButton("delete", say("Erase all the points"), () => sketch.replace([]));
  watch(
    signal,
    () => [sketch.state.past, sketch.state.future, sketch.points.length],
    () => {
      undo.ariaDisabled = String(!sketch.state.past.length);
      redo.ariaDisabled = String(!sketch.state.future.length);
      clear.ariaDisabled = String(!sketch.points.length);
    },
  );
  return h("div", { class: "steps" }, undo, redo, clear);
}
