/**
 * What the server says about a comparison. `app/features/compare/description.py` writes it.
 *
 * @typedef {import("../../run/form.js").Form} Form
 *
 * @typedef {object} CellSpec
 * @property {string} link its run, as the playground writes it
 * @property {string[]} title what tells it from the others comes first
 * @property {string[]} notes why it does not use the very value that the link gives
 * @property {boolean} canRun
 * @property {string} reference the link whose distances it is scored against
 * @property {Form} form
 *
 * @typedef {object} Sweep a setting that can differ from map to map
 * @property {string} name
 * @property {string} label
 * @property {{ value: string | number, label: string }[] | null} choices null for a number
 * @property {string[]} values some suggestions
 * @property {string} needs what else each cell must set
 *
 * @typedef {object} Grid
 * @property {string} link
 * @property {string} title the data's, which says "Shuffled" only if every map's is
 * @property {Form} form the controls of what the cells share
 * @property {CellSpec[]} cells
 * @property {string} preset the one that makes these cells, if any does
 * @property {Sweep[]} sweeps
 * @property {{ message: string, label: string, link: string }[]} problems each with its way out
 * @property {boolean} haveOneCost whether all the runs descend the same function
 * @property {boolean} haveOneReference whether the maps' scores can be ranked
 * @property {string} referenceNote a sentence on the distances behind the scores
 * @property {number[] | null} perplexities each map's, where nothing else tells the maps apart
 *
 * @typedef {object} GridSource where a comparison's maps come from
 * @property {string[]} keys a player's key for each cell that there may be
 * @property {number} [minCells]
 * @property {(link: string, signal: AbortSignal, onWait: (why: "loading" | "unreachable") => void) => Promise<Grid>} describe
 * @property {(key: string) => import("../../run/source.js").RunSource} runSource
 * @property {() => Promise<import("../../run/source.js").Glossary>} [glossary] without it, the maps
 *   show no scores
 * @property {(cell: Cell, cells: Cells, signal: AbortSignal) => Node[]} [cellTools] beside its title
 *
 * @typedef {object} Options `app/features/compare/page.py` writes these
 * @property {string[]} keys a player's key for each cell that there may be
 * @property {number} minCells
 * @property {{ name: string, title: string, hint: string }[]} presets
 */

/** @import { Cell } from "./cell.js" */
/** @import { Cells } from "./cells.js" */

export {};
