/** A player's controls. They write to its link, and the server says what each should then show. */

/** @import { Player } from "../../run/player.js" */
/** @import { ControlSpec } from "./control.js" */

import { fill, h, icon, iconButton, textButton } from "../../lib/dom.js";
import { watch } from "../../lib/live.js";
import { site, togglePin } from "../../lib/site.js";
import { say } from "../../lib/translation.js";
import { playerAround } from "../../run/player.js";
import { Control } from "./control.js";

/**
 * @typedef {object} Form
 * @property {string} link
 * @property {{ name: string, title: string, hint: string }} dataset
 * @property {ControlSpec[]} controls
 * @property {{ message: string, label: string, mend: import("../../lib/link.js").LinkValues }[]} problems
 *   errors that have no control
 */

/** @type {import("../../main.js").Widget<{ key: string }>} */
export function controls(element, { key }, signal) {
  const player = playerAround(element);
  const { state } = player;
  let attempt = 0;
  const ask = () => {
    attempt += 1;
    const data = { link: state.link, attempt };
    window.dash_clientside.set_props({ type: "controls-link", key }, { data });
  };
  watch(signal, () => [state.link, player.channel.retries], ask);
  const observer = new MutationObserver(() => {
    const answer = JSON.parse(element.dataset.form ?? "null");
    if (answer?.link !== state.link) return;
    if ("busyAt" in answer) ask();
    else state.form = answer;
  });
  observer.observe(element, { attributeFilter: ["data-form"] });

  const panel = new Panel(element, player, true);
  watch(
    signal,
    () => [state.form, site.pinned],
    // A form that the hand has already overtaken would pull a slider back.
    () => state.form?.link === state.link && panel.show(state.form),
  );
}

/**
 * The data on show, as a button that opens the gallery.
 * @param {Form["dataset"]} dataset
 */
export function datasetButton({ name, title }) {
  const open = () => window.dash_clientside.set_props("gallery", { is_open: true });
  return h(
    "button",
    { type: "button", onclick: open, "data-help": say("Choose other data from the gallery.") },
    h("img", {
      src: name ? `/thumbnails/${encodeURIComponent(name)}.svg` : "/assets/logo.svg",
      alt: "",
    }),
    h("strong", {}, title),
    icon("gallery"),
  );
}

export class Panel {
  /** @type {Map<string, Control>} */
  #controls = new Map();
  #dataset = h("div", { class: "dataset" });
  #problems = h("div", { class: "problems", role: "status" });
  #groups = {
    data: h("div", { class: "group" }),
    settings: h("div", { class: "group" }),
    folded: h("div", { class: "group" }),
  };
  #fold = h("details", {}, h("summary", {}, say("More settings")), this.#groups.folded);
  #player;
  #isWhole;

  /**
   * @param {HTMLElement} element
   * @param {Pick<Player, "set">} player
   * @param {boolean} isWhole whether it has every control, the gallery and pins
   */
  constructor(element, player, isWhole) {
    this.#player = player;
    this.#isWhole = isWhole;
    const { data, settings } = this.#groups;
    fill(element, isWhole && this.#dataset, this.#problems, data, settings, isWhole && this.#fold);
  }

  /** @param {Form} form */
  show({ dataset, controls, problems }) {
    if (this.#dataset.dataset.name !== dataset.name) this.#showDataset(dataset);
    const remarks = problems.map(({ message, label, mend }) =>
      h(
        "div",
        { class: "remark error" },
        message,
        textButton(label, () => this.#player.set(mend)),
      ),
    );
    fill(this.#problems, ...remarks);

    for (const [name, group] of Object.entries(this.#groups)) {
      const specs = controls.filter(
        (spec) => (spec.folded && this.#isWhole ? "folded" : spec.group) === name,
      );
      const elements = specs.map((spec) => this.#showControl(spec));
      // Moving an element takes its focus away, so only those out of place are touched.
      for (const old of [...group.children])
        if (!elements.some((kept) => kept === old)) old.remove();
      for (const [i, wanted] of elements.entries()) {
        if (group.children[i] !== wanted) group.insertBefore(wanted, group.children[i] ?? null);
      }
    }
    if (controls.some(({ folded, error, note }) => folded && (error || note)))
      this.#fold.open = true;
  }

  /** @param {Form["dataset"]} dataset */
  #showDataset(dataset) {
    this.#dataset.dataset.name = dataset.name;
    const preview = { type: "button", name: "upload", value: dataset.name };
    const reading =
      dataset.name.startsWith("upload-") && h("button", preview, say("See how it is read"));
    fill(this.#dataset, datasetButton(dataset), h("p", {}, dataset.hint, reading && " ", reading));
  }

  /** @param {ControlSpec} spec */
  #showControl(spec) {
    const { name, label } = spec;
    const identity = [name, label, spec.help, Boolean(spec.stops)].join();
    let control = this.#controls.get(identity);
    if (!control) {
      const pin = iconButton("pin", say("Keep {label} while presenting", { label }), () =>
        togglePin(name),
      );
      const commit = (/** @type {import("./control.js").Value} */ value) =>
        this.#player.set({ [name]: value });
      pin.classList.add("pin");
      control = new Control(spec, { commit }, this.#isWhole && pin);
      this.#controls.set(identity, control);
    }
    control.show(spec);
    control.element
      .querySelector(".pin")
      ?.setAttribute("aria-pressed", String(site.pinned.includes(name)));
    return control.element;
  }
}
