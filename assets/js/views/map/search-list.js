/** A list that narrows as the user types, however long it is. The arrows and Enter pick from it. */

import { fill, h, uniqueId } from "../../lib/dom.js";
import { closePopup } from "../../lib/popup.js";
import { plain } from "../../lib/text-search.js";
import { say } from "../../lib/translation.js";

/**
 * @typedef {object} Entry
 * @property {string} name
 * @property {() => void} choose
 * @property {string} [note] beside its name
 * @property {string} [group] the heading that it comes under
 * @property {boolean} [isChosen]
 *
 * @typedef {{ entries: Entry[], unlisted: number }} Found
 */

export const MAX_LISTED = 60;

/**
 * @param {string} label
 * @param {(wanted: string) => Found} find gets what was typed, made plain
 */
export function searchList(label, find) {
  const list = h("div", {
    class: "search-list",
    role: "listbox",
    id: uniqueId(),
    "aria-label": label,
    tabindex: -1,
  });
  const status = h("small", { role: "status" });
  const input = h("input", {
    ...{ type: "search", class: "form-control", placeholder: label, "aria-label": label },
    ...{
      role: "combobox",
      "aria-controls": list.id,
      "aria-expanded": "true",
      "aria-autocomplete": "list",
    },
    ...{ autocomplete: "off", autocapitalize: "off", spellcheck: "false", "data-autofocus": "" },
  });
  /** @type {HTMLElement[]} */
  let options = [];
  let active = 0;

  /** @param {number} place */
  function activate(place) {
    active = Math.max(0, Math.min(place, options.length - 1));
    for (const [i, option] of options.entries()) option.classList.toggle("active", i === active);
    input.setAttribute("aria-activedescendant", options[active]?.id ?? "");
    options[active]?.scrollIntoView({ block: "nearest" });
  }

  function update() {
    const wanted = plain(input.value.trim());
    const { entries, unlisted } = find(wanted);
    options = entries.map(optionOf);
    const heading = (/** @type {number} */ i) =>
      entries[i].group !== entries[i - 1]?.group &&
      h("small", { role: "presentation" }, entries[i].group);
    fill(list, ...options.flatMap((option, i) => [heading(i), option]));
    const rest =
      unlisted > 0 ? say("{count} more. Type to narrow the list.", { count: unlisted }) : "";
    status.textContent = wanted && !entries.length ? say("Nothing matches.") : rest;
    activate(wanted ? 0 : entries.findIndex(({ isChosen }) => isChosen));
  }

  input.oninput = update;
  input.onkeydown = (event) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (event.isComposing || (!step && event.key !== "Enter")) return;
    event.preventDefault();
    if (step) activate(active + step);
    else options[active]?.click();
  };
  update();
  return { input, list, status, update };
}

/** @param {Entry} entry */
function optionOf({ name, note, isChosen, choose }) {
  const onclick = () => {
    closePopup();
    choose();
  };
  const attributes = {
    role: "option",
    id: uniqueId(),
    "aria-selected": Boolean(isChosen),
    onclick,
  };
  return h("div", attributes, h("span", {}, name), note && h("small", {}, note));
}
