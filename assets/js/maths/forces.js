/** The forces on one point, for the methods whose P and Q are joint. Mirrors `engine/solvers/descent.py`. */

/** @import { Similarity } from "./similarity.js" */

import { squaredDistance } from "./similarity.js";

/**
 * Attraction 4 Σ e·p (yj − yi) s and repulsion 4 Σ q (yi − yj) s, where s = 1 / (1 + d²/a), or 1
 * for a Gaussian kernel. Their sum is minus the gradient.
 * @param {Float32Array} positions
 * @param {number} dims
 * @param {Similarity} similarity
 * @param {{ exaggeration: number, compression: number }} schedule
 * @param {number} i
 * @param {ArrayLike<number>} p the point's row of P
 * @param {ArrayLike<number>} q its row of Q
 */
export function forcesOn(positions, dims, similarity, { exaggeration, compression }, i, p, q) {
  if (similarity.kind !== "student" && similarity.kind !== "gaussian") return null;
  const tail = similarity.kind === "student" ? (similarity.parameters.dof + 1) / 2 : Infinity;
  const here = [...positions.subarray(i * dims, (i + 1) * dims)];
  const attraction = here.map((coordinate) => -2 * compression * coordinate);
  const repulsion = here.map(() => 0);
  for (let j = 0; j < p.length; j++) {
    const softening = 4 / (1 + squaredDistance(positions, dims, i, j) / tail);
    for (let axis = 0; axis < dims; axis++) {
      const towards = softening * (positions[j * dims + axis] - here[axis]);
      attraction[axis] += exaggeration * p[j] * towards;
      repulsion[axis] -= q[j] * towards;
    }
  }
  return { attraction, repulsion, net: attraction.map((pull, axis) => pull + repulsion[axis]) };
}
