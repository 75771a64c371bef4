/** Keeps the cells on the page in step with the grid, and with one another. */

/** @import { Comparison } from "./comparison.js" */
/** @import { CellSpec, GridSource } from "./types.js" */

import { h } from "../../lib/dom.js";
import { isSameLink } from "../../lib/link.js";
import { live, onRefresh, watch } from "../../lib/live.js";
import { wholeView } from "../../run/view.js";
import { Cell } from "./cell.js";

export class Cells {
  element = h("div", { class: "cells" });
  /** A zoom, a turn or a tool chosen on one map holds for all. */
  state = live({
    view: wholeView(),
    /** @type {import("../../run/player.js").Tool} */
    tool: "pan",
  });
  #members = live({ all: /** @type {Cell[]} */ ([]) });
  #hasOpened = false;

  /**
   * @param {Comparison} comparison
   * @param {GridSource} source
   * @param {AbortSignal} signal
   */
  constructor(comparison, source, signal) {
    this.comparison = comparison;
    this.source = source;
    watch(
      signal,
      () => [comparison.state.grid],
      () => this.#show(comparison.state.grid?.cells ?? []),
    );
    onRefresh(signal, () => this.#shareViewAndTool());
    signal.addEventListener("abort", () => this.#show([]));
  }

  get all() {
    return this.#members.all;
  }

  /** The player that the others are turned to match: the first that can run. */
  get leader() {
    return this.all.find(({ canRun }) => canRun)?.player;
  }

  get canAdd() {
    return this.all.length > 0 && this.all.length < this.source.keys.length;
  }

  get canRemove() {
    return this.all.length > (this.source.minCells ?? 1);
  }

  /**
   * Show a link's comparison as a new page would, unless it is the one on show.
   * @param {string} link
   * @returns {boolean} whether it is another comparison
   */
  open(link) {
    const { comparison } = this;
    if (this.#hasOpened && isSameLink(link, comparison.state.link)) return false;
    comparison.state.grid = null;
    this.#show([]);
    [this.#hasOpened, this.#hasShown] = [true, false];
    comparison.go(link);
    return true;
  }

  /** A new cell is a copy, so its controls open at once. */
  async add() {
    if (!this.#isSettled) return;
    await this.comparison.add();
    requestAnimationFrame(() => this.all.at(-1)?.editButton.click());
  }

  /** @param {Cell} cell */
  remove(cell) {
    if (!this.#isSettled) return;
    const index = this.all.indexOf(cell);
    this.all[index ? index - 1 : 1].editButton.focus();
    this.comparison.remove(index);
  }

  /** Whether the cells on the page are those of the link, so that they can be counted on. */
  get #isSettled() {
    return this.comparison.state.server === "ready";
  }

  /** @param {CellSpec[]} specs */
  #show(specs) {
    const earlier = this.all;
    const kept = specs.length < earlier.length ? survivors(earlier, specs) : earlier;
    for (const cell of earlier) if (!kept.includes(cell)) cell.discard();
    const free = this.source.keys.filter((key) => !kept.some((cell) => cell.key === key));
    const added = specs.slice(kept.length).map((spec, i) => new Cell(this, free[i], spec));
    for (const { player } of added) Object.assign(player.state, this.state);

    this.#members.all = [...kept, ...added];
    this.element.dataset.count = String(specs.length);
    const restarted = this.all.filter((cell, i) => cell.show(specs[i]));
    if (restarted.length && this.#hasShown) this.comparison.clock.start();
    this.#hasShown ||= specs.length > 0;
  }

  /** The first grid opens on the frame that the link names. */
  #hasShown = false;
  #lastShared = { ...this.state };

  #shareViewAndTool() {
    const states = [this.state, ...this.all.map(({ player }) => player.state)];
    for (const name of /** @type {const} */ (["view", "tool"])) {
      const changed = states.find((state) => state[name] !== this.#lastShared[name]);
      if (!changed) continue;
      const value = { [name]: changed[name] };
      for (const state of [...states, this.#lastShared]) Object.assign(state, value);
    }
  }
}

/**
 * The cells to keep when there are to be fewer: where one was removed, the others play on.
 * @param {Cell[]} cells
 * @param {CellSpec[]} specs
 */
function survivors(cells, specs) {
  const gap = specs.findIndex(({ link }, i) => link !== cells[i].state.spec.link);
  const first = gap < 0 ? specs.length : gap;
  return [...cells.slice(0, first), ...cells.slice(first + cells.length - specs.length)];
}
