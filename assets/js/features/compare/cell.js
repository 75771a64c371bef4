/** One map of a comparison: an ordinary player, with its title, its buttons and its scores. */

/** @import { Glossary } from "../../run/source.js" */
/** @import { Cells } from "./cells.js" */
/** @import { CellSpec } from "./types.js" */

import { fill, h, iconButton } from "../../lib/dom.js";
import { live, watch } from "../../lib/live.js";
import { say } from "../../lib/translation.js";
import { Player } from "../../run/player.js";
import { Scoring } from "../scores/scoring.js";
import { scoredFrame, scoreList } from "../scores/views.js";
import { keepAligned } from "./alignment.js";

export class Cell {
  element = h("section", { class: "player cell", "data-role": "player" });
  editButton = iconButton("edit", say("Change this map"));
  #life = new AbortController();
  #cells;

  /**
   * @param {Cells} cells
   * @param {string} key
   * @param {CellSpec} spec
   */
  constructor(cells, key, spec) {
    const { signal } = this.#life;
    cells.element.append(this.element); // a player finds its session by where it stands
    this.#cells = cells;
    this.key = key;
    this.state = live({ spec });
    this.player = new Player(this.element, cells.source.runSource(key), signal);
    this.player.state.tool = "pan";
    this.scoring = new Scoring(this.player, signal, () => this.state.spec.reference);
    keepAligned(this.player, () => cells.leader, signal);
    const map = h("div", { class: "map", "data-widget": "map", "data-role": "map" });
    const glossary = cells.source.glossary?.();
    const body = h("div", { class: "cell-body" }, map, glossary && this.#scores(glossary, signal));
    this.element.append(this.#header(signal), body);
    watch(
      signal,
      () => [this.canRun],
      () => {
        this.element.classList.toggle("invalid", !this.canRun);
        if (!this.canRun) this.player.state.run = null; // or the clock would wait for the old one
      },
    );
  }

  /** Whether its link is valid. Some errors show only once the engine has seen the data. */
  get canRun() {
    return this.state.spec.canRun && this.player.state.pending?.state !== "failed";
  }

  /** Whether its scores can be held against the other maps'. */
  get isRanked() {
    return this.#cells.comparison.state.grid?.haveOneReference ?? false;
  }

  get title() {
    return this.state.spec.title.join(" · ");
  }

  /**
   * @param {CellSpec} spec
   * @returns {boolean} whether that takes another run
   */
  show(spec) {
    const { player } = this;
    this.state.spec = spec;
    const hasRun = player.state.pending ?? player.state.run;
    if (hasRun && spec.link === player.state.link) return false;
    player.load(spec.link);
    return true;
  }

  discard() {
    this.player.suspend();
    this.#life.abort();
    this.element.remove();
  }

  /** @param {AbortSignal} signal */
  #header(signal) {
    const [heading, note] = [h("h2"), h("p", { class: "remark" })];
    watch(
      signal,
      () => [this.state.spec],
      () => {
        const [name, ...rest] = this.state.spec.title;
        fill(heading, name, h("small", {}, rest.map((part) => ` · ${part}`).join("")));
        heading.title = this.title;
        note.textContent = this.state.spec.notes.join(" ");
      },
    );
    watch(
      signal,
      () => [this.player.shown?.scene],
      () => {
        const notes = this.player.shown?.scene.notes.join(" ");
        if (notes) heading.dataset.help = notes;
        else delete heading.dataset.help;
      },
    );
    const tools = this.#cells.source.cellTools?.(this, this.#cells, signal) ?? [];
    return h("div", { class: "cell-top" }, heading, ...tools, note);
  }

  /**
   * @param {Promise<Glossary>} glossary
   * @param {AbortSignal} signal
   */
  #scores(glossary, signal) {
    const { scoring } = this;
    const frame = h("p", { class: "scored" });
    const onclick = () => this.#cells.comparison.toggleScores();
    const element = h("div", { class: "cell-scores", onclick }, frame);
    glossary.then(({ scores }) => {
      if (!signal.aborted) element.prepend(scoreList(scores, scoring, signal));
    });
    watch(
      signal,
      () => [scoring.report, scoring.isWaiting],
      () => fill(frame, scoredFrame(scoring)),
    );
    return element;
  }
}
