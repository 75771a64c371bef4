/**
 * P for a few points in a plane, so that it can follow a drag with no trip to the server. Mirrors
 * `engine/affinities/calibration.py`.
 */

/** @typedef {{ x: number, y: number }} Point */

/** @type {Record<string, (a: Point, b: Point) => number>} */
const METRICS = {
  sqeuclidean: (a, b) => (a.x - b.x) ** 2 + (a.y - b.y) ** 2,
  euclidean: (a, b) => Math.sqrt(METRICS.sqeuclidean(a, b)),
  cityblock: (a, b) => Math.abs(a.x - b.x) + Math.abs(a.y - b.y),
  chebyshev: (a, b) => Math.max(Math.abs(a.x - b.x), Math.abs(a.y - b.y)),
  cosine: (a, b) =>
    1 - ((a.x * b.x + a.y * b.y) / (Math.hypot(a.x, a.y) * Math.hypot(b.x, b.y)) || 0),
};
const ENTROPY_TOLERANCE = 1e-5;
const MAX_TRIALS = 60;
const MAX_STEP = 2;

/**
 * What a method compares its map with, for each pair of a sample. Null for UMAP's graph.
 * @param {Point[]} points
 * @param {ArrayLike<number>} sample
 * @param {import("./similarity.js").Similarity["kind"]} kind
 * @param {{ metric: string, perplexity: number }} settings
 */
export function targetBlock(points, sample, kind, { metric, perplexity }) {
  if (kind === "fuzzy") return null;
  const measure = METRICS[metric];
  const rows = Array.from(sample, (i) => {
    const row = new Float64Array(points.length);
    for (let j = 0; j < row.length; j++) row[j] = measure(points[i], points[j]);
    return kind === "distance" ? row : conditional(row, i, perplexity);
  });
  const isJoint = kind === "student" || kind === "gaussian";
  const block = new Float32Array(rows.length ** 2);
  for (const [a, row] of rows.entries()) {
    for (let b = 0; b < rows.length; b++) {
      const value = row[sample[b]];
      block[a * rows.length + b] = isJoint
        ? (value + rows[b][sample[a]]) / (2 * points.length)
        : value;
    }
  }
  return block;
}

/**
 * p(·|i), with β = 1 / 2σ² found by Newton's method on ln β inside a bracket.
 * @param {Float64Array} deltas from point i to every point
 * @param {number} i
 * @param {number} perplexity
 */
function conditional(deltas, i, perplexity) {
  const nearest = deltas.reduce((least, d, j) => (j === i ? least : Math.min(least, d)), Infinity);
  const meanGap = deltas.reduce((sum, d) => sum + Math.abs(d - nearest), 0) / deltas.length;
  const weights = new Float64Array(deltas.length);
  let [low, high, trial, total] = [-Infinity, Infinity, Math.log(4 / (meanGap || 1)), 1];
  for (let trials = 0; trials < MAX_TRIALS; trials++) {
    const beta = Math.exp(trial);
    let [first, second] = [0, 0];
    total = 0;
    for (let j = 0; j < deltas.length; j++) {
      if (j === i) continue;
      const x = beta * (deltas[j] - nearest);
      weights[j] = Math.exp(-x);
      total += weights[j];
      first += weights[j] * x;
      second += weights[j] * x * x;
    }
    const excess = Math.log(total / perplexity) + first / total;
    if (Math.abs(excess) < ENTROPY_TOLERANCE) break;
    [low, high] = excess > 0 ? [trial, high] : [low, trial];
    const variance = Math.max(second / total - (first / total) ** 2, 1e-12);
    const next = trial + Math.max(-MAX_STEP, Math.min(excess / variance, MAX_STEP));
    trial = low < next && next < high ? next : (low + high) / 2;
  }
  return weights.map((weight) => weight / total);
}
