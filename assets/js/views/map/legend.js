/** The map's legend. A click on a class shows that class alone. */

/** @import { Key, Scale } from "../../run/paint.js" */
/** @import { Player } from "../../run/player.js" */

import { fill, h, icon, menu } from "../../lib/dom.js";
import { watch } from "../../lib/live.js";
import { matching, plain } from "../../lib/text-search.js";
import { format, rounded, say } from "../../lib/translation.js";
import { classSizes } from "../../run/paint.js";
import { waiting } from "../waiting.js";
import { swatchIcon } from "./marks.js";
import { MAX_LISTED, searchList } from "./search-list.js";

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
    () => [colouring.paint(), colouring.problem, unlistedClass(player)],
    () => {
      const { scale, column, keys = [] } = colouring.paint();
      const { problem } = colouring;
      fill(
        element,
        problem && h("span", { class: "legend-problem", role: "alert" }, problem),
        // First, so that long names cannot push it out of sight.
        ...keys.flatMap((key) => (key.others ? otherClasses(player, key, key.others) : [])),
        ...(scale ? numberScale(scale, column?.meaning) : []),
        ...keys.map((key) => !key.others && chip(player, key)),
        releaseButton(player),
      );
    },
  );
  watch(
    signal,
    () => [colouring.paint(), colouring.problem, focus.isolated],
    () => {
      const { isolated } = focus;
      element.classList.toggle("isolating", isolated !== null);
      for (const button of element.querySelectorAll("button[value]")) {
        button.ariaPressed = String(Number(button.getAttribute("value")) === isolated);
      }
      const { keys, column } = colouring.paint();
      const more = keys?.find(({ others }) => others);
      const name =
        isolated !== null && more?.others?.includes(isolated) && column?.classes?.[isolated];
      const button = element.querySelector("button.more");
      button?.classList.toggle("chosen", Boolean(name));
      button?.lastElementChild?.replaceChildren(name || (more?.name ?? ""));
    },
  );
  const wait = waiting();
  watch(
    signal,
    () => [colouring.isWaiting, colouring.paint(), focus.isolated],
    () => (colouring.isWaiting ? element.prepend(wait) : wait.remove()),
  );
  return element;
}

/**
 * @param {Player} player
 * @param {number} label
 */
function toggleClass({ focus, colouring }, label) {
  colouring.pick({ isolated: focus.isolated === label ? null : label });
}

/**
 * The name of the isolated class, if the colours are not of its classes.
 * @param {Player} player
 */
function unlistedClass({ colouring, focus: { isolated } }) {
  const column = colouring.classes();
  return isolated === null || column === colouring.column() ? undefined : column?.classes[isolated];
}

/** @param {Player} player */
function releaseButton(player) {
  const name = unlistedClass(player);
  const onclick = () => Object.assign(player.focus, { isolated: null });
  const attributes = { type: "button", class: "chosen", title: say("Show every class"), onclick };
  return name && h("button", attributes, icon("close"), h("span", {}, name));
}

/**
 * @param {Player} player
 * @param {Key} key
 */
function chip(player, { name, swatch, label }) {
  const content = [swatchIcon(swatch), h("span", {}, name)];
  if (label === undefined) return h("span", {}, ...content);
  const [title, onclick] = [say("Show only {name}", { name }), () => toggleClass(player, label)];
  return h("button", { type: "button", value: label, title, onclick }, ...content);
}

/**
 * A button that lists the classes which have no swatch of their own, and its list.
 * @param {Player} player
 * @param {Key} key
 * @param {number[]} others
 */
function otherClasses(player, { name, swatch }, others) {
  const attributes = { type: "button", class: "more", "aria-haspopup": "listbox" };
  const button = h("button", attributes, swatchIcon(swatch), h("span", {}, name));
  const content = () => {
    const column = player.colouring.classes();
    if (!column) return [];
    const sizes = classSizes(column);
    const { isolated } = player.focus;
    // The one on show comes first, where a click lets go of it.
    const labels = [...others].sort((a, b) => Number(b === isolated) - Number(a === isolated));
    const texts = labels.map((label) => plain(column.classes[label]));
    const { input, list, status } = searchList(say("Search the classes"), (wanted) => {
      const found = matching(texts, wanted).map((place) => labels[place]);
      const entries = found.slice(0, MAX_LISTED).map((label) => ({
        name: column.classes[label],
        note: format(sizes[label], {}),
        isChosen: label === isolated,
        choose: () => toggleClass(player, label),
      }));
      return { entries, unlisted: found.length - entries.length };
    });
    return [input, list, status];
  };
  return [button, menu(button, content)];
}

/**
 * @param {Scale} scale
 * @param {string} [meaning]
 */
function numberScale(scale, meaning) {
  const [from, to] = scaleEnds(scale);
  return [
    h("span", { class: "legend-title" }, scale.title),
    meaning && h("small", { class: "legend-meaning" }, meaning),
    colourBar(scale.colours, from, to),
  ];
}

/** @param {Scale} scale */
export function scaleEnds({ low, high, isScore }) {
  if (isScore) return [low, high].map((end) => format(end, { style: "percent" }));
  if (low === high) return [rounded(low, 6), rounded(high, 6)];
  // Digits finer than a small part of the range would only be noise.
  const grain = 10 ** Math.floor(Math.log10(high / 20 - low / 20));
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
