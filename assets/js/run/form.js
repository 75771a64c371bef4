/**
 * The controls of a link. `app/ui/controls.py` writes these.
 *
 * @typedef {object} ControlSpec
 * @property {string} name
 * @property {"number" | "choice" | "switch"} kind
 * @property {string} label
 * @property {string} help
 * @property {import("./types.js").SettingValue} value null for a number left to the engine
 * @property {{ value: string | number, label: string }[]} [choices]
 * @property {number[] | null} [stops] the values that its slider can take
 * @property {boolean} [automatic]
 * @property {number} [low]
 * @property {number} [high]
 * @property {number} [step]
 * @property {string} [group]
 * @property {boolean} [folded]
 * @property {boolean} [touched] whether the link sets it
 * @property {string} [aside] a short formula beside its label
 * @property {string} [lesson] the path of where it is explained
 * @property {string} [note]
 * @property {string} [error]
 * @property {string | null} [typed] the text that caused the error
 * @property {{ value: string | number, label: string }} [offer] a value that would fix the error
 *
 * @typedef {object} Form
 * @property {string} link
 * @property {{ name: string, title: string, hint: string }} dataset
 * @property {ControlSpec[]} controls
 * @property {{ message: string, label: string, fix: import("../lib/link.js").LinkValues }[]} problems
 *   errors that have no control
 */

export {};
