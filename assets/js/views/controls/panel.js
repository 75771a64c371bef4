/** A player's controls. They write to its link, and its source says what each should then show. */

/** @import { Widget } from "../../lib/widgets.js" */
/** @import { Player } from "../../run/player.js" */
/** @import { ControlSpec, Form } from "../../run/form.js" */

import { fill, h, iconButton, textButton } from "../../lib/dom.js";
import { watch, watchScoped, when } from "../../lib/live.js";
import { site, togglePin } from "../../lib/site.js";
import { say } from "../../lib/translation.js";
import { playerAround } from "../../run/player.js";
import { automaticRateAt } from "../../run/schedule.js";
import { Control } from "./control.js";
import { subsetLine } from "./subset.js";

/** @typedef {(dataset: Form["dataset"]) => import("../../lib/dom.js").Child} DatasetPart */

/** With this many controls for the data, a short screen draws them all closer together. */
const CROWD = 3;
/** The controls wait this long for a new run's first frame, so as not to hold it up. */
const RUN_FIRST_MILLISECONDS = 100;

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
      if (state.form) {
        await when(
          () => state.pending?.state !== "running",
          AbortSignal.timeout(RUN_FIRST_MILLISECONDS),
        );
      }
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
  const rate = () => {
    const { shown } = player;
    return shown && !state.pending ? automaticRateAt(shown.phase, shown.frame.iteration) : null;
  };
  watch(
    signal,
    () => [rate(), state.form],
    () => panel.control("learning_rate")?.showAutomatic(rate()),
  );
}

export class Panel {
  /** @type {Map<string, Control>} */
  #controls = new Map();
  #dataset = h("div", { class: "dataset" });
  #subset = h("div");
  #problems = h("div", { class: "problems", role: "status" });
  #groups = {
    data: h("div", { class: "group" }),
    preparation: h("div", { class: "group" }),
    settings: h("div", { class: "group" }),
    more: h("div", { class: "group" }),
  };
  #folds = {
    preparation: h("details", {}, h("summary", {}, say("Preparation")), this.#groups.preparation),
    more: h("details", {}, h("summary", {}, say("More settings")), this.#groups.more),
  };
  #element;
  #player;
  #isWhole;

  /**
   * @param {HTMLElement} element
   * @param {Pick<Player, "set">} player
   * @param {boolean} isWhole whether it has every control, the dataset and pins
   */
  constructor(element, player, isWhole) {
    this.#element = element;
    this.#player = player;
    this.#isWhole = isWhole;
    const { data, settings } = this.#groups;
    const { preparation, more } = this.#folds;
    const whole = [
      ...[h("h2", {}, say("Data")), this.#dataset, this.#subset, this.#problems, data, preparation],
      ...[h("h2", {}, say("The map")), settings, more],
    ];
    fill(element, ...(isWhole ? whole : [this.#problems, data, settings]));
  }

  /** @param {string} name */
  control(name) {
    return [...this.#controls.values()].find(
      ({ element }) => element.isConnected && element.dataset.setting === name,
    );
  }

  /** @param {Form} form */
  show({ dataset, subset, controls, problems }) {
    const isOtherData = this.#dataset.dataset.name !== dataset.name;
    // Shuffling changes the title and the hint.
    if (isOtherData || this.#dataset.dataset.title !== dataset.title) this.#showDataset(dataset);
    fill(this.#subset, this.#isWhole && subsetLine(subset, (values) => this.#player.set(values)));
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
      const specs = controls.filter((spec) => this.#groupOf(spec) === name);
      const elements = specs.map((spec) => this.#showControl(spec));
      // Moving an element takes its focus away, so only those out of place are touched.
      for (const old of [...group.children])
        if (!elements.some((kept) => kept === old)) old.remove();
      for (const [i, wanted] of elements.entries()) {
        if (group.children[i] !== wanted) group.insertBefore(wanted, group.children[i] ?? null);
      }
    }
    this.#element.classList.toggle("crowded", this.#groups.data.children.length >= CROWD);
    for (const [name, fold] of Object.entries(this.#folds)) {
      const specs = controls.filter((spec) => this.#groupOf(spec) === name);
      if (specs.some(({ error, note }) => error || note)) fold.open = true;
      else if (isOtherData) fold.open = specs.some(isInUse);
    }
  }

  /** @param {ControlSpec} spec */
  #groupOf({ group, folded }) {
    if (!folded || !this.#isWhole) return group;
    return group === "data" ? "preparation" : "more";
  }

  /** @param {Form["dataset"]} dataset */
  #showDataset(dataset) {
    Object.assign(this.#dataset.dataset, { name: dataset.name, title: dataset.title });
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
      control = new Control(
        spec,
        { commit, accept: (values) => this.#player.set(values) },
        this.#isWhole && pin,
      );
      this.#controls.set(identity, control);
    }
    // A sheet may serve several runs, and what is idle in one can matter in another.
    const isSilent = spec.idle && !spec.error && !this.#isWhole;
    control.show(isSilent ? { ...spec, idle: undefined, offer: undefined } : spec);
    control.element
      .querySelector(".pin")
      ?.setAttribute("aria-pressed", String(site.pinned.includes(name)));
    return control.element;
  }
}

/**
 * Whether a folded control does something that the reader should see at once.
 * @param {ControlSpec} spec
 */
function isInUse({ name, value, touched }) {
  return touched || (name === "scaling" && value !== "none");
}
