/** The line above the map: what a dot is, and what the method does with it. */

/** @import { Widget } from "../../lib/widgets.js" */
/** @import { Scene } from "../../run/types.js" */

import { fill, h } from "../../lib/dom.js";
import { watch } from "../../lib/live.js";
import { say, sayPlural } from "../../lib/translation.js";
import { playerAround } from "../../run/player.js";

/** @type {Widget} */
export function introduction(element, _props, signal) {
  const player = playerAround(element);
  watch(
    signal,
    () => [player.shown?.scene, player.look.images],
    () => {
      const scene = player.shown?.scene;
      if (scene) fill(element, h("strong", {}, aim(scene)), " ", mark(scene, player.look.images));
    },
  );
}

/** @param {Scene} scene */
function aim({ method, phases }) {
  const values = { method: method.title };
  if (method.name === "pca") return say("PCA keeps the directions in which the data varies most.");
  if (method.name === "nonmetric-mds")
    return say("{method} tries to keep the order of the distances.", values);
  if (phases[0].similarity.kind === "distance")
    return say("{method} tries to keep every distance.", values);
  return say("{method} puts similar things close together.", values);
}

/**
 * @param {Scene} scene
 * @param {boolean} drawsImages
 */
function mark({ data: { features, imageShape } }, drawsImages) {
  const count = features.length;
  if (!count) return say("Each dot is a row of a table of distances.");
  if (imageShape) {
    return drawsImages
      ? say("To it, each picture is just {count} numbers.", { count })
      : say("Each dot is a picture of {count} pixels.", { count });
  }
  return sayPlural(
    "Each dot is a row of {count} number.",
    "Each dot is a row of {count} numbers.",
    { count },
  );
}
