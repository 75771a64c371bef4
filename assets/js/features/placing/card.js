/** What is known of one new point: its name and image, its neighbours' vote, and its flag. */

/** @import { Player } from "../../run/player.js" */
/** @import { Landing } from "./new-points.js" */

import { h } from "../../lib/dom.js";
import { say } from "../../lib/translation.js";
import { swatchIcon } from "../../views/map/marks.js";
import { imageCanvas, paintImage } from "../../views/map/point-card.js";

/**
 * @param {Landing} landing
 * @param {number} index
 */
export function neighboursOf({ neighbours, count }, index) {
  const size = neighbours.length / count;
  return [...neighbours.subarray(index * size, (index + 1) * size)];
}

/**
 * The swatch of the class that its neighbours vote for, if the map has classes.
 * @param {Player} player
 * @param {Landing} landing
 * @param {number} index
 */
export function votedSwatch({ shown, colouring }, landing, index) {
  const [labels, vote] = [shown?.scene.data.labels, landing.votes?.[index]];
  const voter = labels && neighboursOf(landing, index).find((j) => labels[j] === vote);
  const { swatches, swatchOf } = colouring.ofData();
  return typeof voter === "number" ? swatches[swatchOf[voter]] : null;
}

/**
 * @param {Player} player
 * @param {Landing} landing
 * @param {number} index
 */
export function newPointCard(player, landing, index) {
  const { votes, agreement, labels, names, foreign, pixels } = landing;
  const data = player.shown?.scene.data;
  const [swatch, voters] = [
    votedSwatch(player, landing, index),
    neighboursOf(landing, index).length,
  ];
  const tally = { votes: Math.round((agreement?.[index] ?? 0) * voters), voters };
  const image = pixels && data?.imageShape && imageCanvas(data.imageShape);
  if (image) paintImage(image, pixels.subarray(index * image.width * image.height));
  const name = names?.[index] || say("New point {number}", { number: String(index + 1) });
  const vote = swatch && votes && [swatchIcon(swatch), h("b", {}, data?.classes[votes[index]])];
  return h(
    "div",
    { class: "point-card new-point-card" },
    image,
    h(
      "div",
      {},
      h("strong", {}, name),
      vote && h("div", {}, ...vote, " ", say("by {votes} of {voters} neighbours", tally)),
      labels && h("div", {}, say("Its own label: {label}", { label: labels[index] })),
      foreign[index] === 1 && h("div", { class: "foreign" }, say("It is like nothing on the map.")),
    ),
  );
}
