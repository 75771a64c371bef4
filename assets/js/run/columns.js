/** A value for each point, to colour, label or search by, and how it is fetched. */

/** @import { Player } from "./player.js" */
/** @import { Data } from "./types.js" */

import { latestWins } from "../lib/latest.js";
import { withValues } from "../lib/link.js";
import { live, watch } from "../lib/live.js";
import { say } from "../lib/translation.js";

/**
 * `app/ui/player/colours.py` writes this.
 *
 * @typedef {object} Column
 * @property {string} title
 * @property {"classes" | "numbers" | "text"} kind
 * @property {string[]} [classes]
 * @property {Int32Array} [labels] an index into `classes`
 * @property {number | null} [blank] the class of the points that have none
 * @property {Float64Array | Float32Array} [values] for the kind "numbers", NaN where there is a gap
 * @property {string} [meaning]
 * @property {boolean} [isScore] whether its values run from 0, bad, to 1, good
 *
 * @typedef {Column & Required<Pick<Column, "classes" | "labels">>} Classes
 */

/** The colours that need no fetching. */
export const IN_THE_SCENE = ["class", "none", "sigma"];
/** The colours whose numbers change from frame to frame. */
export const FRAME_COLOURS = ["cost", "reliability"];

/**
 * @param {Column | null} column
 * @returns {column is Classes}
 */
export function hasClasses(column) {
  return Boolean(column?.labels);
}

/**
 * The column that the data is coloured by at first, if it has one.
 * @param {Data} data
 * @returns {Column | null}
 */
export function ownColumn({ colourName: title, classes, labels, blank, shades }) {
  if (labels) return { title, kind: "classes", classes, labels, blank };
  return shades ? { title, kind: "numbers", values: shades } : null;
}

/**
 * A feature's `colour=`.
 * @param {Data} data
 * @param {number} index
 */
export function featureColour({ features, featureColours }, index) {
  return featureColours[index] ?? `column:${features[index]}`;
}

/**
 * @param {import("./source.js").RunSource} source
 * @param {string} colour
 */
export function canFetch(source, colour) {
  return Boolean(source.answers.colours) && (source.hasColour?.(colour) ?? true);
}

/**
 * Get a column of the frame on show. Gives null if that is no longer wanted, and rejects with an
 * Error whose message is for the user.
 * @param {Player} player
 * @param {string} colour as in a link
 * @param {() => boolean} isWanted
 * @returns {Promise<Column | null>}
 */
export async function fetchColumn({ shown, source, annotatedLink }, colour, isWanted) {
  if (!shown) return null;
  if (!canFetch(source, colour)) throw new Error(say("These colours are not available here."));
  // No other column is to wait for the clusters to be found.
  const link = withValues(annotatedLink, {
    colour,
    ...(colour !== "clusters" && { clusters: null }),
  });
  return (await source.answers.colours?.({ link, frame: shown.frame, isWanted }, colour)) ?? null;
}

/** Keeps a column in step with the frame on show. The last one stays until the next has come. */
export class FollowedColumn {
  #state = live({
    colour: "",
    dataKey: "",
    column: /** @type {Column | null} */ (null),
    error: "",
    isWaiting: false,
  });
  #player;
  #wanted;
  #requests = 0;

  /**
   * @param {Player} player
   * @param {() => string} wanted its `colour=`, or "" for none
   * @param {AbortSignal} signal
   */
  constructor(player, wanted, signal) {
    this.#player = player;
    this.#wanted = wanted;
    const { look } = player;
    const subject = () => {
      if (FRAME_COLOURS.includes(wanted())) return player.shown;
      return wanted() === "clusters"
        ? `${look.clusters} ${look.names}`
        : wanted() === "names" && look.names;
    };
    const fetchInTurn = latestWins(() => this.#fetch());
    watch(
      signal,
      () => [wanted(), player.shown?.scene, subject()],
      () => (FRAME_COLOURS.includes(wanted()) ? fetchInTurn() : this.#fetch()),
    );
  }

  /** The last answer, if it is about the data on show. */
  get latest() {
    const { colour, dataKey, column, error } = this.#state;
    const isCurrent = this.#wanted() && dataKey === this.#player.shown?.scene.data.key;
    return isCurrent ? { colour, column, error } : null;
  }

  get isWaiting() {
    return this.#state.isWaiting;
  }

  async #fetch() {
    const [colour, dataKey] = [this.#wanted(), this.#player.shown?.scene.data.key ?? ""];
    const request = ++this.#requests;
    const isWanted = () => request === this.#requests && colour === this.#wanted();
    if (!colour || !dataKey) {
      Object.assign(this.#state, { dataKey: "", column: null, isWaiting: false });
      return;
    }
    this.#state.isWaiting = true;
    const answer = await fetchColumn(this.#player, colour, isWanted).then(
      (column) => ({ column, error: "" }),
      (error) => ({ column: null, error: error.message }),
    );
    if (isWanted()) Object.assign(this.#state, { colour, dataKey, isWaiting: false }, answer);
  }
}
