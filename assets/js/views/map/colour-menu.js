/** The menu that chooses what the points are coloured by. */

/** @import { Player } from "../../run/player.js" */
/** @import { Data } from "../../run/types.js" */

import { fill, h, menu, uniqueId } from "../../lib/dom.js";
import { watch, watchScoped } from "../../lib/live.js";
import { matching, plain } from "../../lib/text-search.js";
import { say } from "../../lib/translation.js";
import { canFetch, featureColour, IN_THE_SCENE } from "../../run/columns.js";
import { MAX_LISTED, searchList } from "./search-list.js";

/**
 * @typedef {{ colour: string, name: string, note?: string }} Choice `colour` is as in a link
 *
 * @typedef {object} AddedColouring
 * @property {string} colour as in a link, and as the server has registered it
 * @property {(player: Player) => string | undefined} title undefined where it is not on offer
 * @property {(player: Player, signal: AbortSignal) => Node} [control] shows while it is chosen
 */

/** @type {AddedColouring[]} */
const added = [];

/** @param {AddedColouring} colouring goes in the menu, after the data's own annotations */
export function registerColouring(colouring) {
  added.push(colouring);
}

/**
 * @param {Player} player
 * @param {AbortSignal} signal
 */
export function colourMenu(player, signal) {
  const { colouring } = player;
  const label = h("span", { id: uniqueId() }, say("Colour"));
  const button = h("button", { type: "button", class: "form-select", id: uniqueId() });
  button.setAttribute("aria-labelledby", `${label.id} ${button.id}`);
  button.setAttribute("aria-haspopup", "listbox");
  const control = h("div", { class: "colour-control" });
  watch(
    signal,
    () => [colouring.colour, colouring.column()?.title, player.shown?.scene, colouring.problem],
    () => {
      button.textContent = button.title = nameOnShow(player);
    },
  );
  watchScoped(
    signal,
    () => [colouring.colour],
    (life) =>
      fill(
        control,
        added.find(({ colour }) => colour === colouring.colour)?.control?.(player, life),
      ),
  );
  const attributes = { class: "colour-menu", "data-role": "colour" };
  return h(
    "div",
    attributes,
    label,
    button,
    menu(button, () => chooser(player)),
    control,
  );
}

/** @param {Player} player */
function nameOnShow(player) {
  const { colouring, shown } = player;
  const column = colouring.column();
  const asked = added.find(({ colour }) => colour === colouring.colour)?.title(player);
  if (!shown) return "…";
  return (!colouring.problem && asked) || (column ? column.title || say("Groups") : say("Nothing"));
}

/** @param {Player} player */
function chooser(player) {
  const { colouring, shown } = player;
  if (!shown) return [];
  const { data } = shown.scene;
  const groups = Object.entries(choicesOf(player, data)).map(([group, choices]) => {
    const offered = choices.filter(
      ({ colour }) => IN_THE_SCENE.includes(colour) || canFetch(player.source, colour),
    );
    return {
      group,
      offered,
      texts: offered.map(({ name, note = "" }) => plain(`${name} ${note}`.trim())),
    };
  });
  const current = colouring.colour === "class" && !colouring.own() ? "none" : colouring.colour;
  const { input, list, status } = searchList(say("Search annotations and features"), (wanted) => {
    const found = groups.map(({ texts }) => matching(texts, wanted));
    const entries = groups.flatMap(({ group, offered }, g) =>
      found[g].slice(0, MAX_LISTED).map((place) => {
        const { colour, name, note } = offered[place];
        return {
          name,
          note,
          group,
          isChosen: colour === current,
          choose: () => colouring.choose(colour),
        };
      }),
    );
    return { entries, unlisted: found.flat().length - entries.length };
  });
  // A phone's keyboard would cover the list, which is mostly short enough to read.
  input.toggleAttribute("data-autofocus", !matchMedia("(pointer: coarse)").matches);
  return [input, list, status];
}

/**
 * @param {Player} player
 * @param {Data} data
 * @returns {Record<string, Choice[]>} under their headings
 */
function choicesOf(player, data) {
  const own = player.colouring.own()
    ? [{ colour: "class", name: data.colourName || say("Groups") }]
    : [];
  const others = data.annotations.filter(({ colour }) => colour !== data.colour);
  const sigma = { colour: "sigma", name: "σ", note: say("sigma, the width of its neighbourhood") };
  return {
    [say("Annotations")]: [
      ...own,
      ...others.map(({ colour, title }) => ({ colour, name: title })),
      ...(player.look.names ? [{ colour: "names", name: say("Named groups") }] : []),
      ...added.flatMap(({ colour, title }) => {
        const name = title(player);
        return name ? { colour, name } : [];
      }),
      { colour: "none", name: say("Nothing") },
    ],
    [say("The map")]: [
      { colour: "reliability", name: say("Reliability"), note: say("where the map misleads") },
      { colour: "cost", name: say("Share of the cost") },
      ...(player.shown?.phase.sigmas ? [sigma] : []),
    ],
    [say("Features")]: data.features.map((name, i) => ({ colour: featureColour(data, i), name })),
  };
}
