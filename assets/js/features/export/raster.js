/** A figure as pixels. */

/** @import { Figure } from "./figure.js" */

import { h } from "../../lib/dom.js";
import { RequestError } from "../../lib/requests.js";
import { contextOf } from "../../lib/surface.js";
import { say } from "../../lib/translation.js";
import { inPixels } from "./figure.js";
import { asSvgFile } from "./svg.js";

/** @param {Figure} figure */
export async function painted(figure) {
  const image = new Image();
  image.src = URL.createObjectURL(asSvgFile(figure.svg));
  await image.decode().finally(() => URL.revokeObjectURL(image.src));
  const canvas = h("canvas", inPixels(figure));
  contextOf(canvas).drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas;
}

/**
 * @param {HTMLCanvasElement} canvas
 * @returns {Promise<Blob>}
 */
export async function asPng(canvas) {
  const blob = await new Promise((resolve) => canvas.toBlob(resolve));
  if (blob) return blob;
  throw new RequestError(
    say("This browser cannot make so large a picture. Choose a smaller size."),
  );
}
