/**
 * Where a player's runs come from. A player and its views reach the outside through nothing else,
 * so they work the same on the server (`server-source.js`) and on frames that are already at hand.
 *
 * @typedef {object} RunSource
 * @property {(run: Run, demand: Demand) => Promise<void>} follow feed packets to `run.receive`
 *   until the run has ended or the signal fires. A link that it cannot run gets a "failed" packet.
 * @property {() => void} release the player no longer wants the run that it last followed
 * @property {Partial<Answers>} answers views do not offer what a source leaves out
 * @property {(colour: string) => boolean} [hasColour] for a source that can answer only some
 *
 * @typedef {object} Demand
 * @property {AbortSignal} signal
 * @property {(seconds: number) => number} reach the iteration that playback would reach in so many
 *   seconds, or Infinity once the whole run is wanted. A source may pace itself by it.
 *
 * @typedef {object} Query what a question is about
 * @property {string} link
 * @property {import("./types.js").Frame} frame
 * @property {() => boolean} isWanted once it is false, the source may give up and answer null
 *
 * @typedef {object} Answers each rejects with an Error whose message is for the user
 * @property {(query: Omit<Query, "frame">) => Promise<import("./form.js").Form | null>} form
 * @property {(query: Query) => Promise<{ positions: Float32Array } | null>} frame a rough one, exactly
 * @property {(query: Query, index: number) => Promise<PointDetails | null>} point
 * @property {(query: Query, colour: string) => Promise<import("./columns.js").Column | null>} colours
 *   what a link's `colour=` names. The query's link holds that, and any `clusters` and `names`
 * @property {(query: Query, index: number, every?: number) => Promise<Images | null>} images
 *   one point's image or, with `every`, those of every so many points from there on
 * @property {(query: Query) => Promise<Report | null>} scores against the data of the query's link
 * @property {() => Promise<Glossary>} glossary what each score is called, and what it means
 */

/**
 * `app/ui/player/inspection.py` writes these.
 *
 * @typedef {{ pixels: Uint8Array }} Images
 *
 * @typedef {object} PointDetails
 * @property {Float64Array} row its row of P, or of what stands for P
 * @property {Int32Array} nearest its neighbours in the data, in order, and any that tie with the last
 * @property {Float64Array | null} sigma
 * @property {number | null} perplexity
 * @property {{ name: string, value: number, high: boolean }[]} features its most unusual ones
 * @property {{ name: string, value: string }[]} annotations those that its card does not show
 */

/**
 * `app/features/scores/routes.py` writes these.
 *
 * @typedef {{ name: string, title: string, meaning: string, higherIsBetter: boolean }} Entry
 * @typedef {{ scores: Entry[], charts: Entry[] }} Glossary
 *
 * @typedef {object} Report
 * @property {Record<string, number | null>} values
 * @property {Record<string, import("../lib/charts.js").Figure>} figures
 * @property {string[]} sampled the names of those estimated from a sample
 * @property {string[]} notes
 */

/** @import { Run } from "./run.js" */

export {};
