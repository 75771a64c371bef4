/** The map's legend. A click on a class shows that class alone. */

/** @import { Paint } from "../../run/colouring.js" */
/** @import { Player } from "../../run/player.js" */
/** @import { Data } from "../../run/types.js" */

import { fill, h } from "../../lib/dom.js";
import { watch } from "../../lib/live.js";
import { themeColours } from "../../lib/surface.js";
import { rounded, say } from "../../lib/translation.js";
import { waiting } from "../waiting.js";
import { swatchIcon } from "./marks.js";

/**
 * @param {Player} player
 * @param {AbortSignal} signal
 */
export function legend(player, signal) {
  const element = h("div", {
    class: "legend",
    "data-role": "legend",
    role: "group",
    "aria-label": say("Legend"),
  });
  const { focus, colouring } = player;
  watch(
    signal,
    () => [colouring.paint()],
    () => {
      const [data, { scale, classes }] = [player.shown?.scene.data, colouring.paint()];
      if (scale) fill(element, ...numberScale(scale));
      else fill(element, ...(data && classes ? classChips(player, data, classes) : []));
    },
  );
  watch(
    signal,
    () => [colouring.paint(), focus.isolated],
    () => {
      element.classList.toggle("isolating", focus.isolated !== null);
      for (const chip of element.querySelectorAll("button")) {
        chip.ariaPressed = String(Number(chip.value) === focus.isolated);
      }
    },
  );
  const wait = waiting();
  watch(
    signal,
    () => [colouring.isWaiting, colouring.paint()],
    () => (colouring.isWaiting ? element.prepend(wait) : wait.remove()),
  );
  return element;
}

/**
 * @param {Player} player
 * @param {Data} data
 * @param {number[]} classes
 */
function classChips({ focus, colouring }, data, classes) {
  const { swatches } = colouring.paint();
  const chips = classes.map((label, swatch) => {
    const name = data.classes[label];
    const onclick = () => {
      focus.isolated = focus.isolated === label ? null : label;
    };
    const title = say("Show only {name}", { name });
    const attributes = { type: "button", value: label, title, onclick };
    return h("button", attributes, swatchIcon(swatches[swatch]), h("span", {}, name));
  });
  if (data.classes.length <= data.swatches.length) return chips;
  const others = [...data.classes.keys()].filter((label) => !classes.includes(label));

  const more = say("{count} more", { count: others.length });
  const list = h(
    "select",
    { class: "form-select", "aria-label": more },
    h("option", { value: "" }, more),
    ...others.map((value) => h("option", { value }, data.classes[value])),
  );
  list.onchange = () => {
    focus.isolated = list.value ? Number(list.value) : null;
  };
  // First, so that long names cannot push it out of sight.
  return [h("span", {}, swatchIcon(swatches[classes.length]), list), ...chips];
}

/** @param {NonNullable<Paint["scale"]>} scale */
function numberScale(scale) {
  const [from, to] = scaleEnds(scale);
  return [h("span", {}, scale.title), colourBar(themeColours().shades, from, to)];
}

/** @param {NonNullable<Paint["scale"]>} scale */
export function scaleEnds({ low, high }) {
  // Digits finer than a small part of the range would only be noise.
  const grain = 10 ** Math.floor(Math.log10((high - low) / 20 || 1));
  return [low, high].map((end) => rounded(Math.round(end / grain) * grain + 0, 6));
}

/**
 * @param {string[]} colours
 * @param {string} low
 * @param {string} high
 */
export function colourBar(colours, low, high) {
  const bar = h("span", { class: "gradient" });
  bar.style.background = `linear-gradient(to right, ${colours.join()})`;
  return h("span", { class: "colour-bar" }, low, bar, high);
}
