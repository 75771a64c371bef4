/**
 * What the server says about a run. `app/ui/player/scene.py` and `delivery.py` write it.
 *
 * @typedef {object} Frame
 * @property {number} iteration
 * @property {number} cost
 * @property {number} normaliser
 * @property {Float32Array} positions a row of `dims` for each point
 *
 * @typedef {object} Data
 * @property {string} key the same for runs on the same points
 * @property {string} title
 * @property {number} points
 * @property {string[]} classes
 * @property {import("./colouring.js").Swatch[]} swatches for as many classes as can have their own
 * @property {Int32Array | null} labels
 * @property {number | null} blank the class of the points that have none
 * @property {Float64Array | null} shades NaN where there is a gap
 * @property {string} colourName
 * @property {string | null} colour the `colour=` that names `labels` or `shades`
 * @property {{ colour: string, title: string, kind: import("./columns.js").Column["kind"] }[]} annotations
 * @property {string[] | null} names
 * @property {string[]} features
 * @property {Record<number, string>} featureColours the `colour=` of those not called `column:NAME`
 * @property {[number, number] | null} imageShape
 * @property {{ dims: number, positions: Float64Array } | null} view
 *
 * @typedef {string | number | boolean | null} SettingValue null is left to the engine
 * @typedef {Record<string, SettingValue>} Settings
 *
 * @typedef {object} Phase a stretch of the run under one set of settings
 * @property {number} first
 * @property {Settings} settings
 * @property {import("../maths/similarity.js").Similarity} similarity
 * @property {Float32Array} target P, or what stands for it, for each pair of the sample
 * @property {Float64Array | null} sigmas
 * @property {number | null} automaticRate the automatic learning rate, with no exaggeration
 *
 * @typedef {{ text: string, help: string, lesson: string }} Meaning what a panel shows, in words
 *
 * @typedef {object} Method
 * @property {string} name
 * @property {string} title
 * @property {string} cost
 * @property {[string, string]} matrices
 * @property {[Meaning, Meaning, Meaning]} meanings of its two matrices and its cost
 * @property {string[]} settings
 * @property {string[]} tunable
 * @property {boolean} draggable
 * @property {boolean} extensible
 *
 * @typedef {object} Scene
 * @property {Data} data
 * @property {number} dims
 * @property {number} iterations
 * @property {number} stride how many iterations apart the frames are
 * @property {Method} method
 * @property {string | null} repulsion
 * @property {number | null} percentFound of the true neighbours, if the search was approximate
 * @property {Int32Array} sample the points in the matrices
 * @property {Phase[]} phases
 * @property {number[]} changes the iterations at which the user changed the run
 * @property {string[]} notes
 * @property {import("../lib/charts.js").Figure} costFigure
 */

export {};
