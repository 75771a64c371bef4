/** The run as a GIF: the page plays it and takes pictures, and the server puts them together. */

/** @import { Player, Shown } from "../../run/player.js" */
/** @import { Task } from "../../lib/task-runner.js" */

import { h } from "../../lib/dom.js";
import { RequestError, request } from "../../lib/requests.js";
import { contextOf, themeColours } from "../../lib/surface.js";
import { say } from "../../lib/translation.js";
import { routeUrl } from "../../lib/urls.js";
import { CanvasPainter } from "../../views/map/canvas-painter.js";
import { progressText, subjectOf } from "./caption.js";
import { figure } from "./figure.js";
import { asPng, painted } from "./raster.js";

const MAX_PICTURES = 75;
const MAX_SIDE = 900;
/** Refreshes in which the view catches up after a jump. */
const SETTLING_REFRESHES = 25;

/**
 * @param {Player} player
 * @param {Shown} shown of a run that has ended
 * @param {Task} task
 */
export async function animation(player, shown, { signal, report }) {
  const [{ clock }, subject] = [player, subjectOf(player)];
  if (!subject) throw new RequestError(say("There is nothing to export until the map appears."));
  const [{ plot }] = subject.maps;
  const frame = figure({ ...subject, progress: "" }, {}, () => "");
  const { size } = plot.surface;
  const density = Math.min(size.ratio, MAX_SIDE / Math.max(frame.width, frame.height));
  const backdrop = await painted({ ...frame, density });
  const canvas = h("canvas", { width: backdrop.width, height: backdrop.height });
  const context = contextOf(canvas);
  const painter = new CanvasPainter(context, plot.surface);

  const frames = evenly(shown.run.frames, MAX_PICTURES);
  const pictures = [];
  const before = { ...clock.state };
  try {
    for (const [place, { iteration }] of frames.entries()) {
      report(say("Drawing the frames"), place / frames.length);
      await seekAndDraw(player, iteration, signal, place ? 2 : SETTLING_REFRESHES);
      context.resetTransform();
      context.drawImage(backdrop, 0, 0);
      context.scale(density, density);
      context.drawImage(plot.surface.canvas, 0, frame.mapTop, size.width, size.height);
      const corner = [size.width - 14 * size.unit, frame.mapTop + size.height - 15 * size.unit];
      painter.text(progressText(player.shown ?? shown), corner, {
        colour: themeColours().text,
        size: 12,
        align: "right",
      });
      pictures.push(asPng(canvas));
    }
  } finally {
    Object.assign(clock.state, before);
  }
  report(say("Making the GIF"));
  const body = new FormData();
  for (const picture of await Promise.all(pictures)) body.append("picture", picture);
  return (await request(routeUrl("/export/run.gif"), { method: "POST", body, signal })).blob();
}

/**
 * Show an iteration exactly, and wait until the map has drawn it.
 * @param {Player} player
 * @param {number} iteration
 * @param {AbortSignal} signal
 * @param {number} refreshes
 */
async function seekAndDraw(player, iteration, signal, refreshes) {
  player.clock.seek(iteration);
  await player.sharpen(() => !signal.aborted);
  for (let i = 0; i < refreshes; i++) await new Promise(requestAnimationFrame);
  signal.throwIfAborted();
}

/**
 * Up to `limit` items at even steps, the first and last among them.
 * @template Item
 * @param {Item[]} items
 * @param {number} limit
 */
function evenly(items, limit) {
  if (items.length <= limit) return items;
  return Array.from(
    { length: limit },
    (_, i) => items[Math.round((i * (items.length - 1)) / (limit - 1))],
  );
}
