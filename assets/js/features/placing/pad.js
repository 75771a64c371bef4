/** The pad on which a digit is drawn. Its strokes become text, as `data/handwriting.py` reads it. */

/** @import { Offer } from "./server.js" */
/** @import { NewPoints } from "./new-points.js" */

import { claimTouches, h } from "../../lib/dom.js";
import { live, watch } from "../../lib/live.js";
import { Surface, themeColours } from "../../lib/surface.js";
import { say } from "../../lib/translation.js";
import { CanvasPainter } from "../../views/map/canvas-painter.js";
import { DRAWN } from "./new-points.js";

/** @typedef {number[][][]} Strokes places on the pad, from 0 to `SIDE` − 1 */

const ALPHABET = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";
const SIDE = ALPHABET.length;
const PEN_WIDTH = 5;
/** A place is kept once it is this far from the last, so that links stay short. */
const SPACING = 2;
/** A stroke that begins later than this begins another digit. */
const PAUSE_MILLISECONDS = 1500;

/**
 * @param {NewPoints} points
 * @param {NonNullable<Offer["pad"]>} limits
 * @param {AbortSignal} signal
 */
export function pad(points, { maxDigits, maxPlaces }, signal) {
  const box = h("div", { class: "pad", "data-role": "pad" });
  const surface = new Surface(box, signal);
  const { canvas } = surface;
  claimTouches(canvas);
  const state = live({ strokes: /** @type {Strokes} */ ([]), isFinished: true });
  /** @type {string[]} the digits that were on the map when this one was begun */
  let earlier = [];
  let [pointer, timer] = [/** @type {number | null} */ (null), 0];
  surface.describe(say("A pad on which to draw a digit"));

  /** @param {PointerEvent} event */
  function extend(event) {
    const place = surface
      .locate(event)
      .map((at) => Math.min(Math.max(Math.floor((at / surface.size.width) * SIDE), 0), SIDE - 1));
    const stroke = state.strokes.at(-1) ?? [];
    const [x, y] = stroke.at(-1) ?? [-SIDE, -SIDE];
    const hasMoved = Math.hypot(place[0] - x, place[1] - y) >= SPACING;
    if (hasMoved && state.strokes.flat().length < maxPlaces) {
      state.strokes = [...state.strokes.slice(0, -1), [...stroke, place]];
    }
  }
  canvas.onpointerdown = (event) => {
    if (event.button || pointer !== null) return;
    pointer = event.pointerId;
    canvas.setPointerCapture(pointer);
    clearTimeout(timer);
    const name = points.player.look.newPoints;
    if (state.isFinished || !name.startsWith(DRAWN)) {
      earlier = name.startsWith(DRAWN) ? name.slice(DRAWN.length).split(",") : [];
      state.strokes = [];
    }
    Object.assign(state, { strokes: [...state.strokes, []], isFinished: false });
    extend(event);
  };
  canvas.onpointermove = (event) => event.pointerId === pointer && extend(event);
  canvas.onlostpointercapture = (event) => {
    if (event.pointerId !== pointer) return;
    pointer = null;
    state.strokes = state.strokes.filter((stroke) => stroke.length);
    points.show(DRAWN + [...earlier, formatDigit(state.strokes)].slice(-maxDigits).join(), event);
    timer = setTimeout(() => Object.assign(state, { isFinished: true }), PAUSE_MILLISECONDS);
  };

  const painter = new CanvasPainter(surface.context, surface);
  watch(
    signal,
    () => [state.strokes, state.isFinished, surface.size, themeColours()],
    () => {
      if (!surface.isVisible) return;
      const { width } = surface.size;
      const scale = width / SIDE;
      surface.begin().lineCap = "round";
      const lines = state.strokes
        .filter((stroke) => stroke.length)
        .map((stroke) =>
          [stroke[0], ...stroke].map((place) => place.map((at) => (at + 0.5) * scale)),
        );
      const opacity = state.isFinished ? 0.12 : 1;
      painter.lines(lines, { colour: themeColours().text, width: PEN_WIDTH * scale, opacity });
      if (!state.isFinished) return;
      const prompt = lines.length ? say("Draw another") : say("Draw a digit");
      const style = { colour: themeColours().muted, size: 13 };
      painter.text(prompt, [width / 2, width / 2], { ...style, align: "center" });
    },
  );
  return box;
}

/** @param {Strokes} strokes */
function formatDigit(strokes) {
  return strokes
    .map((stroke) =>
      stroke
        .flat()
        .map((at) => ALPHABET[at])
        .join(""),
    )
    .join(".");
}
