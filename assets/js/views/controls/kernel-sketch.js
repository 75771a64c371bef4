/** A thumbnail of the map's kernel, over the Gaussian that it tends to. */

import { h } from "../../lib/dom.js";
import { kernelOf } from "../../maths/similarity.js";

const WIDTH = 56;
const HEIGHT = 18;
const FARTHEST = 4.5;

/** @param {import("../../maths/similarity.js").Similarity} similarity */
function curve(similarity) {
  const kernel = kernelOf(similarity);
  const points = Array.from({ length: WIDTH + 1 }, (_, x) => {
    const distance = FARTHEST * ((2 * x) / WIDTH - 1);
    return `${x},${(HEIGHT - 1 - (HEIGHT - 2) * kernel(distance ** 2)).toFixed(2)}`;
  });
  return `<polyline points="${points.join(" ")}"/>`;
}

/** @param {number} dof */
export function kernelSketch(dof) {
  const curves =
    curve({ kind: "gaussian", parameters: {} }) + curve({ kind: "student", parameters: { dof } });
  const sketch = h("span", { class: "kernel-sketch", "aria-hidden": "true" });
  sketch.innerHTML = `<svg viewBox="0 0 ${WIDTH} ${HEIGHT}">${curves}</svg>`;
  return sketch;
}
