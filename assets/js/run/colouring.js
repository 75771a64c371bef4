/** Which colour and shape each point has, and which points are faded. */

/** @import { Player } from "./player.js" */
/** @import { Data } from "./types.js" */

import { ramp } from "../lib/colours.js";
import { latestWins } from "../lib/latest.js";
import { derived, live, watch } from "../lib/live.js";
import { themeColours } from "../lib/surface.js";
import { say } from "../lib/translation.js";

/**
 * @typedef {{ colour: string, shape: number }} Swatch
 *
 * @typedef {object} Paint
 * @property {Swatch[]} swatches
 * @property {Uint8Array} swatchOf for each point
 * @property {number[]} [classes] the classes that have a swatch of their own, in its order
 * @property {{ title: string, low: number, high: number }} [scale] when the colours are numbers
 */

const SHADES = 32;
const OTHER_CLASSES = { colour: "#a9adb8", shape: 0 };

export class Colouring {
  #fetched = live({
    colour: "",
    key: "",
    isWaiting: false,
    values: /** @type {Float64Array | null} */ (null),
  });
  #player;

  /**
   * @param {Player} player
   * @param {AbortSignal} signal
   */
  constructor(player, signal) {
    this.#player = player;
    const subject = () => (player.look.colour === "cost" ? player.shown : player.shown?.scene);
    watch(
      signal,
      () => [player.look.colour, subject()],
      latestWins(() => this.#fetch()),
    );
  }

  /** The data's own colours, whatever the map is coloured by. */
  ofData = derived(
    () => [this.#player.shown?.scene.data, themeColours()],
    () => {
      const data = this.#player.shown?.scene.data;
      if (data?.labels) return byClass(data, data.labels);
      if (data?.shades) return byNumber(data.shades, data.colourName);
      const swatches = [{ colour: themeColours().accent, shape: 0 }];
      return /** @type {Paint} */ ({ swatches, swatchOf: new Uint8Array(data?.points ?? 0) });
    },
  );

  paint = derived(
    () => [
      this.ofData(),
      this.#player.look.colour,
      this.#fetched.values,
      this.#player.shown?.phase,
    ],
    () => {
      const { shown, look } = this.#player;
      const { colour, key, values } = this.#fetched;
      if (look.colour === "sigma" && shown?.phase.sigmas) return byNumber(shown.phase.sigmas, "σ");
      if (colour !== look.colour || !values || key !== shown?.scene.data.key) return this.ofData();
      const feature = shown.scene.data.features[Number(colour)];
      return byNumber(values, colour === "cost" ? say("Share of the cost") : feature);
    },
  );

  /** Whether the colours asked for have yet to come from the source. */
  get isWaiting() {
    return this.#fetched.isWaiting;
  }

  /** 1 for each point outside the selection or the isolated class; null when there is none. */
  faded = derived(
    () => [this.#player.shown?.scene, this.#player.focus.selection, this.#player.focus.isolated],
    () => {
      const data = this.#player.shown?.scene.data;
      const { selection, isolated } = this.#player.focus;
      if (!data || (!selection && isolated === null)) return null;
      const faded = new Uint8Array(data.points).fill(selection ? 1 : 0);
      for (const index of selection ?? []) faded[index] = 0;
      if (isolated === null || isolated >= data.classes.length) return faded;
      return faded.map((already, i) => (already || data.labels?.[i] !== isolated ? 1 : 0));
    },
  );

  /** Get the numbers to colour by, where the scene does not hold them. */
  async #fetch() {
    const player = this.#player;
    const { colour } = player.look;
    const isFeature = player.shown?.scene.data.features[Number(colour)] !== undefined;
    const key = player.shown?.scene.data.key ?? "";
    this.#fetched.isWaiting = isFeature || colour === "cost";
    const answer = await player.ask((answers, query) => {
      if (isFeature) return answers.feature?.(query, Number(colour));
      return colour === "cost" ? answers.shares?.(query) : undefined;
    });
    Object.assign(this.#fetched, { colour, key, isWaiting: false, values: answer?.values ?? null });
  }
}

/**
 * With very many classes, only the largest get a swatch of their own.
 * @param {Data} data
 * @param {Int32Array} labels
 * @returns {Paint}
 */
function byClass({ classes: names, swatches: palette }, labels) {
  const sizes = new Uint32Array(names.length);
  for (const label of labels) sizes[label] += 1;
  const largestFirst = [...names.keys()].sort((a, b) => sizes[b] - sizes[a]);
  const largest = largestFirst.slice(0, palette.length).sort((a, b) => a - b);
  const classes = largest.filter((label) => sizes[label] > 0);
  const swatches = classes.map((label) => palette[largest.indexOf(label)]);
  const swatchOfClass = new Uint8Array(names.length).fill(classes.length);
  for (const [swatch, label] of classes.entries()) swatchOfClass[label] = swatch;
  const swatchOf = Uint8Array.from(labels, (label) => swatchOfClass[label]);
  return { swatches: [...swatches, OTHER_CLASSES], swatchOf, classes };
}

/**
 * The scale leaves out the highest and lowest hundredth, so that an outlier cannot flatten it.
 * @param {Float64Array} values
 * @param {string} title
 * @returns {Paint}
 */
function byNumber(values, title) {
  const sorted = values.filter(Number.isFinite).sort();
  const tail = Math.floor(sorted.length / 100);
  const trimmed = sorted[tail] < sorted[sorted.length - 1 - tail] ? tail : 0;
  const [low, high] = [sorted[trimmed], sorted[sorted.length - 1 - trimmed]];
  const swatchOf = Uint8Array.from(values, (value) => {
    const shade = Math.floor(((value - low) / (high - low || 1)) * SHADES);
    return Number.isNaN(shade) ? SHADES : Math.max(0, Math.min(shade, SHADES - 1));
  });
  const swatches = ramp(themeColours().shades, SHADES).map((colour) => ({ colour, shape: 0 }));
  return { swatches: [...swatches, OTHER_CLASSES], swatchOf, scale: { title, low, high } };
}
