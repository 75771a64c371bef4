/** The names of classes and of named groups, written on the map where they lie. */

/** @import { Player } from "../../run/player.js" */
/** @import { Box } from "./boxes.js" */
/** @import { Label, Source } from "./label-layout.js" */
/** @import { Painter } from "./painter.js" */
/** @import { Layer, Plot } from "./plot.js" */

import { derived } from "../../lib/live.js";
import { themeColours } from "../../lib/surface.js";
import { LabelLayout, middleOf } from "./label-layout.js";

/** How often the islands are found afresh during playback. */
const SURVEY_MILLISECONDS = 400;
const MAX_UNPAINTED = 20;
const MAX_LETTERS = 30;
const PADDING = 6;
const NARROW_PIXELS = 420;

/**
 * @param {Player} player
 * @returns {Layer & { shown: (plot: Plot) => { name: string, box: Box }[] }}
 */
export function labels(player) {
  const { look, focus, colouring, clock, state } = player;
  const classes = () => {
    const column = ["none", "names"].includes(colouring.colour) ? null : colouring.classes();
    // Under numbers, a few names say where one is, but a crowd of them would hide the colours.
    const isCrowd = column !== colouring.column() && (column?.classes.length ?? 0) > MAX_UNPAINTED;
    return isCrowd ? null : column;
  };
  /** A cluster that the user has named is called "4: its name", and is written as a named group. */
  const isRenamed = (/** @type {number} */ label) => {
    const names = (colouring.colour === "clusters" && colouring.namedGroups()?.classes) || [];
    return names.some((name) => classes()?.classes[label].endsWith(`: ${name}`));
  };
  /** The picture of a digit or a letter is its name already. */
  const isPictured = (/** @type {number} */ label) =>
    look.images &&
    Boolean(player.shown?.scene.data.imageShape) &&
    classes() === colouring.own() &&
    classes()?.classes[label].length === 1;
  const sources = derived(
    () => [look.labels, look.images, colouring.namedGroups(), classes(), focus.isolated],
    () => {
      const all = [
        { column: colouring.namedGroups(), insistsOn: () => true },
        {
          column: classes(),
          insistsOn: (/** @type {number} */ label) => label === focus.isolated,
          omits: (/** @type {number} */ label) => isRenamed(label) || isPictured(label),
          brief: colouring.colour === "clusters" ? clusterNumber : undefined,
        },
      ];
      return /** @type {Source[]} */ (all.filter(({ column }) => column && look.labels));
    },
  );

  /**
   * A function that gives the labels of a plot, brought up to date if its points have moved.
   * @param {Painter} painter
   * @param {Plot} plot
   */
  function follower(painter, plot) {
    const layout = new LabelLayout();
    const widthOf = (/** @type {string} */ name) =>
      painter.textWidth(shortened(name), textSize(plot)) + 2 * PADDING * plot.surface.size.unit;
    let surveyed = { time: Number.NEGATIVE_INFINITY, sources: sources() };
    return derived(
      () => [
        ...[sources(), player.positions(), clock.state.playing, state.drag, state.orientation],
        ...[plot.viewer.view, plot.camera.scale, ...plot.camera.centre],
      ],
      () => {
        const { screen, dims, radius, surface } = plot;
        const [view, time] = [{ screen, dims, radius, size: surface.size }, performance.now()];
        const isRecent =
          time - surveyed.time < SURVEY_MILLISECONDS && surveyed.sources === sources();
        if (clock.state.playing && isRecent) layout.follow(view);
        else {
          layout.survey(sources(), view, widthOf, clock.state.playing);
          surveyed = { time, sources: sources() };
        }
        return layout.shown;
      },
    );
  }

  /** @type {WeakMap<object, () => Label[]>} by size, since a figure is laid out at its own */
  const followers = new WeakMap();
  const shownOn = (/** @type {Plot} */ plot) =>
    (sources().length && followers.get(plot.surface.size)?.()) || [];
  return {
    inputs: () => [sources(), clock.state.playing],
    shown: (plot) =>
      shownOn(plot).map((label) => ({ name: shortened(label.name), box: label.box })),
    draw(painter, plot) {
      const { size } = plot.surface;
      if (!followers.has(size)) followers.set(size, follower(painter, plot));
      for (const label of shownOn(plot)) drawLabel(painter, plot, label);
    },
  };
}

/**
 * A name on a plate, whose edge has its points' colour if the map is coloured by their class.
 * @param {Painter} painter
 * @param {Plot} plot
 * @param {Label} label
 */
function drawLabel(painter, plot, label) {
  const { colouring } = plot.player;
  const { members, weights } = label.island;
  const [faded, paint, theme] = [colouring.faded(), colouring.paint(), themeColours()];
  const isFaded = faded && members.every((index, k) => faded[index] || !weights[k]);
  const isNamed = label.column === colouring.namedGroups();
  const isPainted = isNamed ? colouring.colour === "names" : label.column === paint.column;
  const neutral = isNamed ? theme.text : theme.muted;
  const colour = isPainted ? paint.swatches[paint.swatchOf[members[0]]].colour : neutral;
  const outline = pill(label.box);
  painter.polygon(outline, theme.paper, isFaded ? 0.5 : 0.9);
  const width = 1.25 * plot.surface.size.unit;
  painter.lines([[...outline, outline[0]]], { colour, width, opacity: isFaded ? 0.25 : 1 });
  const style = { colour: isFaded ? theme.muted : theme.text, size: textSize(plot) };
  painter.text(shortened(label.name), middleOf(label.box), { ...style, align: "center" });
}

/** @param {Plot} plot */
function textSize({ surface }) {
  return surface.size.width < NARROW_PIXELS * surface.size.unit ? 11 : 12.5;
}

/** @param {string} title such as "4: CD3E ↑" */
function clusterNumber(title) {
  return title.split(":")[0];
}

/** @param {string} name */
function shortened(name) {
  const letters = [...name.slice(0, 4 * MAX_LETTERS)];
  return letters.length > MAX_LETTERS ? `${letters.slice(0, MAX_LETTERS - 1).join("")}…` : name;
}

/**
 * The outline of a box with round ends.
 * @param {Box} box
 */
function pill({ left, right, top, bottom }) {
  const radius = Math.min(bottom - top, right - left) / 2;
  const corners = [
    [right - radius, bottom - radius],
    [left + radius, bottom - radius],
    [left + radius, top + radius],
    [right - radius, top + radius],
  ];
  return corners.flatMap(([x, y], quarter) =>
    [0, 0.25, 0.5, 0.75, 1].map((part) => {
      const angle = ((quarter + part) * Math.PI) / 2;
      return [x + radius * Math.cos(angle), y + radius * Math.sin(angle)];
    }),
  );
}
