/** A file's first rows, under each column's role and histogram. A wide table goes by pages. */

import { fill, h, iconButton } from "../../lib/dom.js";
import { format, rounded, say, sayPlural } from "../../lib/translation.js";

/**
 * @typedef {{ value: string | number | boolean, label: string }} Labelled
 * @typedef {{ counts: number[], low: number | null, high: number | null }} Histogram
 * @typedef {(places: number[]) => Promise<Record<number, Histogram>>} FetchHistograms
 *
 * @typedef {object} Column
 * @property {string} name
 * @property {string} kind
 * @property {string} role
 * @property {string} reason
 * @property {number} gaps
 * @property {number} place
 * @property {number | null} share a feature's share of the variance
 * @property {Histogram | null} histogram null until it has been fetched
 * @property {boolean} couldPlace whether this annotation could be a feature
 * @property {string[]} cells
 */

const PAGE = 25;
const FEW_COLUMNS = 7;
const SHARED_ROLES = ["feature", "annotation", "ignored"];

export class Columns {
  /** @type {Column[]} */
  #columns = [];
  /** @type {Labelled[]} */
  #roles = [];
  #first = 0;
  #search = h("input", {
    type: "search",
    class: "form-control",
    placeholder: say("Find a column"),
    "aria-label": say("Find a column"),
    oninput: () => this.#turnTo(0),
  });
  #filter = h("select", {
    class: "form-select",
    "aria-label": say("Columns to show"),
    onchange: () => this.#turnTo(0),
  });
  #bulk = h("select", {
    class: "form-select",
    "aria-label": say("Give a role to every column found"),
  });
  #range = h("span", { role: "status" });
  #back = iconButton("back", say("Earlier columns"), () => this.#turnTo(this.#first - PAGE));
  #forward = iconButton("forward", say("Later columns"), () => this.#turnTo(this.#first + PAGE));
  #pager = h("span", { class: "pager" }, this.#range, this.#back, this.#forward);
  #tools = h("div", { class: "column-tools" }, this.#search, this.#filter, this.#bulk, this.#pager);
  #sheet = h("div", {
    class: "first-rows",
    tabindex: 0,
    role: "group",
    "aria-label": say("First rows"),
  });
  element = h("div", {}, this.#tools, this.#sheet);
  #assign;
  #fetchHistograms;

  /**
   * @param {(names: string[], role: string) => void} assign
   * @param {FetchHistograms} fetchHistograms
   */
  constructor(assign, fetchHistograms) {
    this.#fetchHistograms = fetchHistograms;
    this.#assign = assign;
    this.#bulk.onchange = () =>
      assign(
        this.#found.map(({ name }) => name),
        this.#bulk.value,
      );
  }

  /**
   * @param {Column[]} columns
   * @param {Labelled[]} roles
   */
  show(columns, roles) {
    this.#columns = columns;
    this.#roles = roles;
    this.element.hidden = !columns.length;
    this.#tools.hidden = columns.length <= FEW_COLUMNS;
    if (this.#tools.hidden) [this.#search.value, this.#filter.value] = ["", ""];
    const counted = roles.map(({ value, label }) => {
      const count = columns.filter(({ role }) => role === value).length;
      return { value, label: say("{role}: {count}", { role: label, count }) };
    });
    const all = { value: "", label: say("All {count} columns", { count: columns.length }) };
    fill(this.#filter, ...optionsOf([all, ...counted], this.#filter.value));
    this.#turnTo(this.#first);
  }

  get #found() {
    const [part, wanted] = [this.#search.value.trim().toLowerCase(), this.#filter.value];
    return this.#columns.filter(
      ({ name, role }) => name.toLowerCase().includes(part) && (!wanted || role === wanted),
    );
  }

  /** @param {number} first */
  #turnTo(first) {
    const found = this.#found;
    const lastPage = PAGE * Math.floor((found.length - 1) / PAGE);
    this.#first = Math.max(0, Math.min(first, lastPage));
    const page = found.slice(this.#first, this.#first + PAGE);
    const places = { first: this.#first + 1, last: this.#first + page.length, count: found.length };
    this.#range.textContent = say("{first}–{last} of {count}", places);
    this.#pager.hidden = found.length <= PAGE;
    this.#back.ariaDisabled = String(this.#first === 0);
    this.#forward.ariaDisabled = String(this.#first >= lastPage);

    const prompt = {
      value: "",
      label: sayPlural("Set this one to…", "Set these {count} to…", { count: found.length }),
    };
    const shared = this.#roles.filter(({ value }) => SHARED_ROLES.includes(String(value)));
    fill(this.#bulk, ...optionsOf([prompt, ...shared], ""));
    this.#bulk.disabled = found.length < 2;
    fill(this.#sheet, page.length ? this.#table(page) : h("p", {}, say("No column matches.")));
    this.#addHistograms(page.filter(({ histogram }) => !histogram));
  }

  /** @param {Column[]} lacking the columns on show that have none yet */
  async #addHistograms(lacking) {
    if (!lacking.length) return;
    const table = this.#sheet.firstChild;
    const fetched = await this.#fetchHistograms(lacking.map(({ place }) => place)).catch(() => {});
    if (!fetched || table !== this.#sheet.firstChild) return;
    for (const column of lacking) {
      column.histogram = fetched[column.place];
      const empty = this.#sheet.querySelector(`[data-place="${column.place}"]`);
      empty?.replaceWith(histogramOf(column));
    }
  }

  /** @param {Column[]} page */
  #table(page) {
    const rows = page[0].cells.map((_, row) =>
      h("tr", {}, ...page.map(({ role, cells }) => h("td", { class: `as-${role}` }, cells[row]))),
    );
    const head = h(
      "thead",
      {},
      h("tr", {}, ...page.map((column) => this.#heading(column))),
      h("tr", {}, ...page.map((column) => this.#profile(column))),
    );
    return h("table", {}, head, h("tbody", {}, ...rows));
  }

  /** @param {Column} column */
  #heading({ name, kind, role, reason, gaps }) {
    const label = say("Role of {name}", { name });
    const select = h("select", { class: "form-select", "aria-label": label, name: `role:${name}` });
    fill(select, ...optionsOf(this.#roles, role));
    select.onchange = () => this.#assign([name], select.value);
    const missing = sayPlural("{count} gap", "{count} gaps", { count: gaps });
    const about = [reason, ...(gaps ? [missing] : [])].join(" · ");
    const title = h("strong", { title: `${name} (${kind})` }, name);
    return h("th", { class: `as-${role}`, scope: "col" }, title, select, h("small", {}, about));
  }

  /** @param {Column} column */
  #profile(column) {
    const { name, role, share, couldPlace } = column;
    const onclick = () => this.#assign([name], "feature");
    const attributes = { type: "button", class: "promote", name: `promote:${name}`, onclick };
    const promote = couldPlace && h("button", attributes, say("Make it a feature"));
    const below = share === null ? promote : shareOf(share);
    return h("td", { class: `profile as-${role}` }, histogramOf(column), below);
  }
}

/** @param {Column} column */
function histogramOf({ place, histogram }) {
  const { counts = [], low = null, high = null } = histogram ?? {};
  const tallest = Math.max(1, ...counts);
  const bars = counts.map((count) =>
    h("i", { style: `height: ${count && Math.max(4, (100 * count) / tallest)}%` }),
  );
  // A year has no thousands mark.
  const spelt = (/** @type {number} */ end) =>
    /^\d{4}$/.test(`${end}`) ? `${end}` : rounded(end, 4);
  const ends = low === null || high === null ? [] : [low, high].map(spelt);
  return h(
    "div",
    { class: "histogram", "data-place": place },
    h("div", { "aria-hidden": "true" }, ...bars),
    h("small", {}, ...ends.map((end) => h("span", {}, end))),
  );
}

/** @param {number} share */
function shareOf(share) {
  const percent = format(share, { style: "percent", maximumFractionDigits: share < 0.1 ? 1 : 0 });
  const title = say("Its share of the variance after scaling: how much it moves the points.");
  const style = `--share: ${100 * share}%`;
  return h("small", { class: "share", title, style }, say("{percent} of variance", { percent }));
}

/**
 * @param {Labelled[]} choices
 * @param {unknown} chosen
 */
export function optionsOf(choices, chosen) {
  return choices.map(
    ({ value, label }) => new Option(label, String(value), false, value === chosen),
  );
}
