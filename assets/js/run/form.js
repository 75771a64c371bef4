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
 * @property {"data" | "settings"} [group]
 * @property {boolean} [folded]
 * @property {boolean} [recommended] whether the dataset has a value of its own for it
 * @property {boolean} [touched] whether the link sets it
 * @property {string} [aside] a short formula beside its label
 * @property {string} [lesson] the path of where it is explained
 * @property {string} [note]
 * @property {string} [idle] why it changes nothing in this run
 * @property {string} [error]
 * @property {string | null} [typed] the text that caused the error
 * @property {{ values: import("../lib/link.js").LinkValues, label: string }} [offer] values that
 *   would fix the error, or give it an effect
 *
 * @typedef {object} Form
 * @property {string} link
 * @property {{ name: string, title: string, hint: string, options: string[], seed?: number | null }} dataset
 *   `options` are the names in a link that belong to this data, and `seed` drew it if it is generated
 * @property {{ points: number, total: number, wayBack: import("../lib/link.js").LinkValues } | null} [subset]
 *   how much of the data is mapped, if not all
 * @property {ControlSpec[]} controls
 * @property {{ message: string, label: string, fix: import("../lib/link.js").LinkValues }[]} problems
 *   errors that have no control
 */

export {};
