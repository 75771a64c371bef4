/** What was understood of a file, with the means to change it. */

/** @import { Column, FetchHistograms, Labelled } from "./columns.js" */
/** @import { Choices } from "./server.js" */

import { fill, h, textButton } from "../../lib/dom.js";
import { say, sayPlural } from "../../lib/translation.js";
import { Columns, optionsOf } from "./columns.js";

/**
 * @typedef {object} ReadingOption
 * @property {string} name
 * @property {string} label
 * @property {string} [help]
 * @property {string | number | boolean | null} value
 * @property {Labelled[] | null} choices a switch has none
 *
 * @typedef {object} Preview from `app/features/uploads/preview.py`; with no table, only its first two
 * @property {{ message: string, setting: string | null, answers: Labelled[] } | null} problem
 * @property {ReadingOption[]} options
 * @property {string[]} [notes]
 * @property {number | null} [points]
 * @property {number | null} [sample] the size to map, where all the points are too many
 * @property {string[]} [sheets]
 * @property {string | null} [sheet]
 * @property {Labelled[]} [roles]
 * @property {Column[]} [columns]
 */

/** These choices rename the columns, so the roles given by name no longer hold. */
const RESHAPING = ["encoding", "separator", "header", "header_row", "transposed", "table"];
/** Each of these two would contradict the other. @type {Record<string, string>} */
const REPLACES = { header: "header_row", header_row: "header" };
const SINGLE_ROLES = ["colour", "name"];

export class PreviewForm {
  /** @type {Choices} */
  #choices = {};
  #problem = h("div", { class: "problem", role: "alert" });
  #options = h("div", { class: "reading-options" });
  #columns;
  #notes = h("ul", { class: "reading-notes" });
  #accept;
  #change;

  /**
   * @param {object} actions
   * @param {(choices: Choices) => void} actions.change
   * @param {() => void} actions.accept
   * @param {() => void} actions.back
   * @param {FetchHistograms} actions.histograms
   */
  constructor({ change, accept, back, histograms }) {
    this.#columns = new Columns((names, role) => this.#assign(names, role), histograms);
    this.#change = change;
    this.#accept = textButton("", accept, "btn-primary");
    const reset = textButton(say("Undo my choices"), () => this.#want({}));
    const others = textButton(say("Other files"), back);
    const foot = h("div", { class: "dialog-foot" }, others, reset, this.#accept);
    const parts = [this.#problem, this.#options, this.#columns.element, this.#notes, foot];
    this.element = h("div", { class: "preview" }, ...parts);
  }

  /**
   * @param {Preview} preview
   * @param {Choices} choices those that gave it
   */
  show(preview, choices) {
    const { problem, options, notes = [], sheets = [], sheet = null } = preview;
    const focused = document.activeElement?.getAttribute("name");
    const wasAsking = this.#problem.contains(document.activeElement);
    this.#choices = choices;
    const answers = problem?.answers.map(({ value, label }) =>
      textButton(label, () => this.#choose(String(problem.setting), value), "btn-primary"),
    );
    fill(this.#problem, problem && h("p", {}, problem.message), ...(answers ?? []));
    this.#problem.classList.toggle("asking", Boolean(answers?.length));

    const titles = sheets.map((name) => ({ value: name, label: name }));
    const sheetOption = { name: "sheet", label: say("Sheet"), value: sheet, choices: titles };
    const offered = sheets.length > 1 ? [sheetOption, ...options] : options;
    // A control for the open question would show an answer that nobody has given.
    const settled = offered.filter(({ name }) => !answers?.length || name !== problem?.setting);
    fill(this.#options, ...settled.map((option) => this.#control(option)));
    this.#columns.show(preview.columns ?? [], preview.roles ?? []);
    fill(this.#notes, ...notes.map((note) => h("li", {}, note)));

    this.#accept.disabled = Boolean(problem);
    this.#accept.textContent = acceptLabel(preview);
    // The button that makes a column a feature is gone once it has, so its list takes the focus.
    const name = focused?.replace(/^promote:/, "role:");
    const twin = name && this.element.querySelector(`[name="${CSS.escape(name)}"]`);
    if (twin instanceof HTMLElement) twin.focus({ preventScroll: true });
    if (wasAsking) this.focus();
  }

  /** Go to the next step: the first answer to a question, or else the button that maps. */
  focus() {
    (this.#problem.querySelector("button") ?? this.#accept).focus({ preventScroll: true });
  }

  /** @param {ReadingOption} option */
  #control({ name, label, help, value, choices }) {
    if (!choices) {
      const box = h("input", { type: "checkbox", class: "form-check-input", name });
      box.checked = value === true;
      box.onchange = () => this.#choose(name, box.checked);
      return h("label", { class: "check", title: help }, box, label);
    }
    const undecided = value === null ? [{ value: "auto", label: say("Automatic") }] : [];
    const select = h("select", { class: "form-select", name });
    fill(select, ...optionsOf([...undecided, ...choices], value));
    select.onchange = () => this.#choose(name, select.value);
    return h("label", { title: help }, h("small", {}, label), select);
  }

  /**
   * @param {string} name
   * @param {Labelled["value"]} value
   */
  #choose(name, value) {
    const kept = name === "sheet" ? {} : { ...this.#choices };
    delete kept[REPLACES[name]];
    this.#want({ ...kept, [name]: value, ...(RESHAPING.includes(name) && { roles: {} }) });
  }

  /**
   * @param {string[]} names
   * @param {string} role
   */
  #assign(names, role) {
    const earlier = Object.entries(this.#choices.roles ?? {});
    const kept = earlier.filter(([, old]) => old !== role || !SINGLE_ROLES.includes(role));
    const roles = Object.fromEntries([...kept, ...names.map((name) => [name, role])]);
    this.#want({ ...this.#choices, roles });
  }

  /**
   * Kept at once, so that a second change made before the answer adds to the first.
   * @param {Choices} choices
   */
  #want(choices) {
    this.#choices = choices;
    this.#accept.disabled = true;
    this.#change(choices);
  }
}

/** @param {Preview} preview */
function acceptLabel({ points, sample }) {
  if (sample) return say("Map a sample of {points} points", { points: sample });
  if (!points) return say("Map it");
  return sayPlural("Map {count} point", "Map {count} points", { count: points });
}
