/** Q, or what a method has in its place, from a map's positions. Mirrors `engine/optimiser.py`. */

/**
 * @typedef {object} Similarity how a distance on the map becomes a value of Q
 * @property {"student" | "gaussian" | "conditional" | "fuzzy" | "distance"} kind
 * @property {Record<string, number>} parameters
 */

/**
 * The map's kernel, as a function of squared distance.
 * @param {Similarity} similarity
 * @returns {(squared: number) => number}
 */
export function kernelOf({ kind, parameters: { dof, a, b } }) {
  if (kind === "student") {
    const tail = (dof + 1) / 2;
    return dof === 1 ? (squared) => 1 / (1 + squared) : (squared) => (1 + squared / tail) ** -tail;
  }
  if (kind === "fuzzy") return (squared) => 1 / (1 + a * squared ** b);
  return kind === "distance" ? Math.sqrt : (squared) => Math.exp(-squared);
}

/**
 * @param {ArrayLike<number>} positions
 * @param {number} dims
 * @param {number} i
 * @param {number} j
 */
export function squaredDistance(positions, dims, i, j) {
  let sum = 0;
  for (let axis = 0; axis < dims; axis++) {
    const gap = positions[i * dims + axis] - positions[j * dims + axis];
    sum += gap * gap;
  }
  return sum;
}

/**
 * The true values of these pairs, row after row. A point has 0 with itself.
 * @param {{ positions: Float32Array, normaliser: number }} map
 * @param {number} dims
 * @param {Similarity} similarity
 * @param {ArrayLike<number>} rows
 * @param {ArrayLike<number>} columns
 */
export function similarities({ positions, normaliser }, dims, similarity, rows, columns) {
  const kernel = kernelOf(similarity);
  const isConditional = similarity.kind === "conditional";
  const isMirrored = rows === columns && !isConditional;
  const width = columns.length;
  const values = new Float32Array(rows.length * width);
  for (let row = 0; row < rows.length; row++) {
    const i = rows[row];
    const [shift, total] = isConditional ? rowNormaliser(positions, dims, i) : [0, normaliser];
    for (let column = 0, end = isMirrored ? row : width; column < end; column++) {
      const j = columns[column];
      if (i === j) continue;
      const value = kernel(squaredDistance(positions, dims, i, j) - shift) / total;
      values[row * width + column] = value;
      if (isMirrored) values[column * width + row] = value;
    }
  }
  return values;
}

/**
 * A row's least squared distance and its Σ exp(least − d²), which cannot underflow.
 * @param {Float32Array} positions
 * @param {number} dims
 * @param {number} i
 */
function rowNormaliser(positions, dims, i) {
  let [least, total] = [Number.POSITIVE_INFINITY, 0];
  for (let j = 0; j < positions.length / dims; j++) {
    if (j === i) continue;
    const squared = squaredDistance(positions, dims, i, j);
    if (squared < least) [least, total] = [squared, total * Math.exp(squared - least)];
    total += Math.exp(least - squared);
  }
  return [least, total];
}
