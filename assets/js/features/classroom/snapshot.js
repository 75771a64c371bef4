/** A picture of a part of the page: its canvases, its charts and its words, without its controls. */

import { h } from "../../lib/dom.js";
import { contextOf, themeColours } from "../../lib/surface.js";

const MAX_SIZE = { width: 880, height: 620 };
const MAX_SCALE = 2;
const MARGIN = 12;
const MIN_SWATCH_RADIUS = 4;
const CLEAR = "rgba(0, 0, 0, 0)";
/** Tried in turn, until the picture is as small as `MAX_PICTURE_BYTES` on the server. */
const QUALITIES = [0.85, 0.6, 0.3];
const MAX_URL_LENGTH = 200_000;
const LEFT_OUT = [
  ...["input", "select", "annotation"],
  ...[".visually-hidden", ".notice", ".toolbar", ".transport", ".figure-foot", "figcaption"],
].join();
/** What style sheets give a chart, which an image of it would otherwise lose. */
const SVG_STYLES = [
  ...["fill", "fill-opacity", "stroke", "stroke-opacity", "stroke-width", "opacity", "display"],
  ...["font-family", "font-size", "font-weight", "paint-order", "stroke-linejoin"],
];

/**
 * @typedef {object} Piece
 * @property {DOMRect} box where it is on the screen
 * @property {(context: CanvasRenderingContext2D) => void | Promise<void>} draw
 */

/**
 * @param {Element[]} elements
 * @returns {Promise<string | null>} a JPEG's data URL, or null if there is nothing to see
 */
export async function snapshot(elements) {
  const pieces = elements.flatMap((element) => [...piecesOf(element)]);
  if (!pieces.length) return null;
  const edges = (/** @type {"left" | "top" | "right" | "bottom"} */ side) =>
    pieces.map(({ box }) => box[side]);
  const [left, top] = [Math.min(...edges("left")) - MARGIN, Math.min(...edges("top")) - MARGIN];
  const width = Math.max(...edges("right")) + MARGIN - left;
  const height = Math.max(...edges("bottom")) + MARGIN - top;
  const scale = Math.min(MAX_SCALE, MAX_SIZE.width / width, MAX_SIZE.height / height);
  const canvas = h("canvas", {
    width: Math.ceil(width * scale),
    height: Math.ceil(height * scale),
  });
  const context = contextOf(canvas);
  context.fillStyle = themeColours().paper;
  context.fillRect(0, 0, canvas.width, canvas.height);
  context.setTransform(scale, 0, 0, scale, -left * scale, -top * scale);
  context.textBaseline = "middle";
  for (const piece of pieces) await piece.draw(context);
  for (const quality of QUALITIES) {
    const url = canvas.toDataURL("image/jpeg", quality);
    if (url.length <= MAX_URL_LENGTH) return url;
  }
  return null;
}

/**
 * @param {Element} element
 * @returns {Generator<Piece>}
 */
function* piecesOf(element) {
  const style = getComputedStyle(element);
  const isHidden = style.display === "none" || style.visibility === "hidden";
  if (isHidden || element.matches(`${LEFT_OUT}, details:not([open])`)) return;
  const box = element.getBoundingClientRect();
  const place = /** @type {const} */ ([box.x, box.y, box.width, box.height]);
  if (element instanceof HTMLCanvasElement) {
    if (box.width && element.width && element.height)
      yield { box, draw: (context) => context.drawImage(element, ...place) };
  } else if (element instanceof SVGSVGElement) {
    if (box.width)
      yield { box, draw: async (context) => context.drawImage(await imageOf(element), ...place) };
  } else if (element.matches(".swatch, .key-mark")) {
    yield { box, draw: (context) => drawSwatch(context, box, style) };
  } else {
    const pieces = [...element.childNodes].flatMap((node) => {
      if (node instanceof Text) return wordsOf(node, style);
      return node instanceof Element ? [...piecesOf(node)] : [];
    });
    yield* style.overflow === "visible" ? pieces : pieces.filter((each) => holds(box, each.box));
  }
}

/**
 * @param {DOMRect} outer
 * @param {DOMRect} inner
 */
function holds(outer, { x, y, width, height }) {
  const [across, down] = [x + width / 2, y + height / 2];
  return across >= outer.left && across <= outer.right && down >= outer.top && down <= outer.bottom;
}

/**
 * @param {Text} node
 * @param {CSSStyleDeclaration} style
 * @returns {Piece[]}
 */
function wordsOf(node, { color, fontStyle, fontWeight, fontSize, fontFamily }) {
  const range = new Range();
  return [...node.data.matchAll(/[^\s-]+-?|-/g)].flatMap(({ 0: word, index }) => {
    range.setStart(node, index);
    range.setEnd(node, index + word.length);
    const box = range.getBoundingClientRect();
    /** @param {CanvasRenderingContext2D} context */
    function draw(context) {
      context.font = `${fontStyle} ${fontWeight} ${fontSize} ${fontFamily}`;
      context.fillStyle = color;
      context.fillText(word, box.x, box.y + box.height / 2, box.width);
    }
    return box.width ? [{ box, draw }] : [];
  });
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {DOMRect} box
 * @param {CSSStyleDeclaration} style
 */
function drawSwatch(context, { x, y, width, height }, { backgroundColor, color }) {
  context.fillStyle = backgroundColor === CLEAR ? color : backgroundColor;
  context.beginPath();
  context.arc(
    x + width / 2,
    y + height / 2,
    Math.max(height / 2, MIN_SWATCH_RADIUS),
    0,
    2 * Math.PI,
  );
  context.fill();
}

/** @param {SVGSVGElement} svg */
async function imageOf(svg) {
  const copy = /** @type {SVGSVGElement} */ (svg.cloneNode(true));
  const copies = /** @type {NodeListOf<SVGElement>} */ (copy.querySelectorAll("*"));
  for (const [index, original] of svg.querySelectorAll("*").entries()) {
    const style = getComputedStyle(original);
    for (const name of SVG_STYLES)
      copies[index].style.setProperty(name, style.getPropertyValue(name));
  }
  // Plotly draws a colour bar in one picture, and defines its gradient in another.
  for (const gradient of svg.parentElement?.querySelectorAll("linearGradient") ?? [])
    copy.append(gradient.cloneNode(true));
  const markup = new XMLSerializer().serializeToString(copy);
  const image = h("img", { src: `data:image/svg+xml,${encodeURIComponent(markup)}` });
  await image.decode();
  return image;
}
