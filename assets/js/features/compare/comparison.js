/** A comparison's link and the edits to it. Its source says which runs a link stands for. */

/** @import { LinkValues } from "../../lib/link.js" */
/** @import { Form, Grid, GridSource } from "./types.js" */

import { Restartable } from "../../lib/latest.js";
import { linkValue, withValues } from "../../lib/link.js";
import { live } from "../../lib/live.js";
import { Session } from "../../run/session.js";

export class Comparison extends Session {
  state = live({
    link: "",
    /** @type {Grid | null} */
    grid: null,
    /** @type {Form | null} */
    form: null,
    /** @type {"ready" | "loading" | "unreachable"} */
    server: "loading",
  });
  #request = new Restartable();
  #source;

  /**
   * @param {HTMLElement} element
   * @param {GridSource} source
   * @param {AbortSignal} signal
   */
  constructor(element, source, signal) {
    super(element, signal);
    this.#source = source;
  }

  /** @param {string} link */
  async go(link) {
    const signal = this.#request.restart();
    Object.assign(this.state, { link, server: "loading" });
    const grid = await this.#source
      .describe(link, signal, (server) => Object.assign(this.state, { server }))
      .catch(() => null);
    if (signal.aborted) return;
    const answer = grid && { link: grid.link, grid, form: grid.form, server: "ready" };
    Object.assign(this.state, answer ?? { server: "unreachable" });
  }

  toggleScores() {
    this.look.panel = this.showsScores ? "" : "scores";
  }

  /** Whether the table of scores stands in place of the maps. */
  get showsScores() {
    return this.look.panel === "scores";
  }

  /** @param {string} preset */
  choose(preset) {
    this.go(withValues(this.state.link, { by: preset }));
  }

  /**
   * Change what the cells share. A preset is made afresh, to fit.
   * @param {LinkValues} values
   */
  set(values) {
    const { link, grid } = this.state;
    const by = linkValue(link, "by") ?? (grid?.link === link ? grid.preset : "");
    const cells = this.#cells.map((cell) => edited(cell, {})).join(";");
    this.go(withValues(link, { ...values, by: by || null, cells }));
  }

  /**
   * @param {number} index
   * @param {LinkValues} values null returns a setting to what the cells share
   */
  setOwn(index, values) {
    this.show(this.#cells.map((cell, i) => (i === index ? edited(cell, values) : cell)));
  }

  /** The new cell starts as a copy of the last. */
  add() {
    return this.show([...this.#cells, ...this.#cells.slice(-1)]);
  }

  /** @param {number} index */
  remove(index) {
    return this.show(this.#cells.filter((_, i) => i !== index));
  }

  /** @param {string[]} cells as `app/features/compare/grid.py` writes them */
  show(cells) {
    return this.go(withValues(this.state.link, { by: null, cells: cells.join(";") }));
  }

  get #cells() {
    return (linkValue(this.state.link, "cells") ?? "").split(";");
  }
}

/**
 * As in the playground, a run with other settings starts again without the changes on its way.
 * @param {string} cell
 * @param {LinkValues} values
 */
function edited(cell, values) {
  const settings = cell.split(",").filter((piece) => /^\D/.test(piece));
  const link = settings.map((piece) => piece.replace(":", "=")).join("&");
  const pairs = [...new URLSearchParams(withValues(link, values))];
  return pairs.map((pair) => pair.join(":")).join(",");
}
