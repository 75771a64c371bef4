/** The forces on one point, for the methods whose P and Q are joint. Mirrors `engine/solvers/descent.py`. */

/** @import { Frame, Phase } from "../run/types.js" */

import { scheduleAt } from "./schedule.js";
import { squaredDistance } from "./similarity.js";

/**
 * Attraction 4 Σ e·p (yj − yi) s and repulsion 4 Σ q (yi − yj) s, where s = 1 / (1 + d²/a), or 1
 * for a Gaussian kernel. Their sum is minus the gradient.
 * @param {Frame} frame
 * @param {number} dims
 * @param {Phase} phase
 * @param {number} i
 * @param {ArrayLike<number>} p the point's row of P
 * @param {ArrayLike<number>} q its row of Q
 */
export function forcesOn({ positions, iteration }, dims, { settings, similarity }, i, p, q) {
  if (similarity.kind !== "student" && similarity.kind !== "gaussian") return null;
  const tail = similarity.kind === "student" ? (similarity.parameters.dof + 1) / 2 : Infinity;
  const { exaggeration, compression } = scheduleAt(settings, iteration);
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
