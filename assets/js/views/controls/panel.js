/** A player's controls. They write to its link, and its source says what each should then show. */

/** @import { Widget } from "../../lib/widgets.js" */
/** @import { Player } from "../../run/player.js" */
/** @import { ControlSpec, Form } from "../../run/form.js" */

import { fill, h, iconButton, textButton } from "../../lib/dom.js";
import { watch, watchScoped } from "../../lib/live.js";
import { site, togglePin } from "../../lib/site.js";
import { say } from "../../lib/translation.js";
import { playerAround } from "../../run/player.js";
import { Control } from "./control.js";

/** @typedef {(dataset: Form["dataset"]) => import("../../lib/dom.js").Child} DatasetPart */

/** @type {DatasetPart} */
let datasetHeading = ({ title }) => h("strong", {}, title);
/** @type {DatasetPart[]} */
const datasetActions = [];

/** @param {DatasetPart} chooser stands in place of the dataset's plain title */
export function registerDatasetChooser(chooser) {
  datasetHeading = chooser;
}

/** @param {DatasetPart} action follows the dataset's description */
export function registerDatasetAction(action) {
  datasetActions.push(action);
}

/** @type {Widget} */
export function controls(element, _props, signal) {
  const player = playerAround(element);
  const { state, source } = player;
  watchScoped(
    signal,
    () => [state.link],
    async (life) => {
      const form = await source.answers.form?.({ link: state.link, isWanted: () => !life.aborted });
      if (form?.link === state.link) state.form = form;
    },
  );

  const panel = new Panel(element, player, true);
  watch(
    signal,
    () => [state.form, site.pinned],
    // The form of an earlier link would pull a slider back.
    () => state.form?.link === state.link && panel.show(state.form),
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
   * @param {boolean} isWhole whether it has every control, the dataset and pins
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
    const remarks = problems.map(({ message, label, fix }) =>
      h(
        "div",
        { class: "remark error" },
        message,
        textButton(label, () => this.#player.set(fix)),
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
    const actions = datasetActions.map((action) => action(dataset));
    fill(this.#dataset, datasetHeading(dataset), h("p", {}, dataset.hint, " ", ...actions));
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
