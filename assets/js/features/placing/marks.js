/** New points on the map: they fly in, and stay larger than the old ones, each in a ring. */

/** @import { Layer, Plot } from "../../views/map/plot.js" */
/** @import { Painter, Place } from "../../views/map/painter.js" */
/** @import { Landing, NewPoints } from "./new-points.js" */

import { wake } from "../../lib/live.js";
import { reducedMotion } from "../../lib/site.js";
import { themeColours } from "../../lib/surface.js";
import { say } from "../../lib/translation.js";
import { CanvasPainter } from "../../views/map/canvas-painter.js";
import { neighboursOf, newPointCard, votedSwatch } from "./card.js";

const FLIGHT_MILLISECONDS = 550;
/** The last of a crowd sets out this long after the first. */
const STAGGER_MILLISECONDS = 500;
const MAX_LABELLED = 20;
const LABEL_SIZE = 15;

/**
 * @param {NewPoints} points
 * @returns {Layer}
 */
export function newMarks(points) {
  const { player } = points;
  /** @type {Place[]} */
  let places = [];
  let [radius, flightFrames] = [0, 0];
  return {
    inputs: () => [points.landing, points.chosen, flightFrames],
    // A 1-D map keeps to the scale of its paths.
    framed: () => (player.shown?.scene.dims === 1 ? undefined : points.landing?.positions),
    target([x, y], tolerance) {
      const { landing } = points;
      const distances = places.map((place) => Math.hypot(place[0] - x, place[1] - y));
      const least = Math.min(...distances);
      if (!landing || !(least < radius + tolerance / 2)) return null;
      const index = distances.indexOf(least);
      return {
        card: () => newPointCard(player, landing, index),
        choose: () => points.choose(index),
      };
    },
    draw(painter, plot) {
      const { landing, chosen } = points;
      const { unit } = plot.surface.size;
      player.element.dataset.newPoints = String(landing?.count ?? 0);
      places = [];
      if (!landing) return;
      // An exported figure shows where they land, even if it is made while they fly.
      const shares = flightShares(landing, painter instanceof CanvasPainter);
      places = placesInFlight(plot, landing, shares);
      radius = Math.max(1.3 * plot.radius, (landing.count > 500 ? 3 : 5) * unit);
      if (landing.count <= MAX_LABELLED) radius = Math.max(radius, 7 * unit);

      const ink = { colour: themeColours().text, width: 2 * unit };
      if (chosen !== null && shares[chosen] === 1) {
        const links = neighboursOf(landing, chosen).map((j) => [places[chosen], plot.at(j)]);
        painter.lines(links, { ...ink, width: unit, opacity: 0.6 });
      }
      const classes = player.shown?.scene.data.classes ?? [];
      const isByVote = player.colouring.paint() === player.colouring.ofData();
      const label = labeller(painter, plot, radius);
      for (const [index, place] of places.entries()) {
        if (!shares[index]) continue;
        const swatch = isByVote ? votedSwatch(player, landing, index) : null;
        mark(painter, place, radius, unit, swatch?.colour, landing.foreign[index] === 1);
        if (index === chosen) painter.ring(place, radius + 6 * unit, ink);
        if (!landing.votes || landing.count > MAX_LABELLED) continue;
        const vote = `${classes[landing.votes[index]]}${landing.foreign[index] ? "?" : ""}`;
        label(vote, place);
      }
      key(painter, plot, landing, isByVote);
      if (shares.at(-1) === 1) return;
      flightFrames += 1;
      wake();
    },
  };
}

/**
 * How much of its way each point has come, from 0 to 1.
 * @param {Landing} landing
 * @param {boolean} isOnScreen
 */
function flightShares({ count, firstInFlight, time }, isOnScreen) {
  const elapsed = performance.now() - time;
  return Array.from({ length: count }, (_, index) => {
    if (index < firstInFlight || !isOnScreen || reducedMotion.matches) return 1;
    const delay = (STAGGER_MILLISECONDS * (index - firstInFlight)) / (count - firstInFlight);
    const passed = Math.min(Math.max(elapsed - delay, 0) / FLIGHT_MILLISECONDS, 1);
    return 1 - (1 - passed) ** 3;
  });
}

/**
 * They set out from the map's edge, on the side of the pad or of the panel.
 * @param {Plot} plot
 * @param {Landing} landing
 * @param {number[]} shares
 */
function placesInFlight({ camera, dims, surface }, { positions, origin }, shares) {
  const { width, height } = surface.size;
  const [x, y] = origin ? surface.locate(origin) : [width, height];
  const from = [Math.min(x, width), Math.min(y, height)];
  const screen = camera.project(positions, dims);
  return shares.map((share, i) => from.map((at, axis) => at + share * (screen[3 * i + axis] - at)));
}

/**
 * A function that writes beside a mark: inside the map, and never over an earlier label.
 * @param {Painter} painter
 * @param {Plot} plot
 * @param {number} radius
 * @returns {(text: string, place: Place) => void}
 */
function labeller(painter, { surface }, radius) {
  const { width, unit } = surface.size;
  /** @type {{ left: number, right: number, y: number }[]} */
  const taken = [];
  return (text, place) => {
    const [x, y] = [place[0], place[1]];
    const [gap, length] = [radius + 9 * unit, painter.textWidth(text, LABEL_SIZE)];
    const left = x + gap + length < width ? x + gap : x - gap - length;
    const right = left + length;
    const inLine = taken.filter((other) => Math.abs(other.y - y) < LABEL_SIZE * unit);
    if (inLine.some((other) => other.left < right && left < other.right)) return;
    taken.push({ left, right, y });
    painter.text(text, [left, y], { colour: themeColours().text, size: LABEL_SIZE });
  };
}

/**
 * A foreign point is hollow, with a broken ring, so that colour is not needed to tell it.
 * @param {Painter} painter
 * @param {Place} place
 * @param {number} radius
 * @param {number} unit
 * @param {string | undefined} colour
 * @param {boolean} isForeign
 */
function mark(painter, place, radius, unit, colour, isForeign) {
  const { paper, text, bad } = themeColours();
  const disc = (/** @type {number} */ size, /** @type {string} */ fill) =>
    painter.ring(place, size / 2, { colour: fill, width: size });
  disc(radius + 2 * unit, paper);
  if (colour) disc(isForeign ? 0.45 * radius : radius, colour);
  const broken = { colour: bad, width: 2 * unit, dashes: [2.5 * unit, 2 * unit] };
  painter.ring(place, radius, isForeign ? broken : { colour: text, width: 1.5 * unit });
}

/**
 * It is drawn on the map itself, so that an exported figure has it too.
 * @param {Painter} painter
 * @param {Plot} plot
 * @param {Landing} landing
 * @param {boolean} isByVote
 */
function key(painter, { surface }, { votes, foreign }, isByVote) {
  const { width, height, unit } = surface.size;
  const usual = votes && isByVote ? say("New, in its neighbours’ colour") : say("New point");
  const entries = foreign.includes(1) ? [usual, say("Like nothing on the map")] : [usual];
  const left = width - 12 * unit - Math.max(...entries.map((text) => painter.textWidth(text, 11)));
  const colour = themeColours().muted;
  for (const [row, text] of entries.entries()) {
    const y = height - 15 * unit * (entries.length - row);
    mark(painter, [left - 10 * unit, y], 4.5 * unit, unit, themeColours().rule, row === 1);
    painter.text(text, [left, y], { colour, size: 11 });
  }
}
