import "../page.js";

import assert from "node:assert/strict";
import { test } from "node:test";
import { blur, contour } from "../../../assets/js/maths/density.js";
import { centreOf } from "../../../assets/js/maths/islands.js";
import { overlap } from "../../../assets/js/views/map/boxes.js";
import { LabelLayout, middleOf } from "../../../assets/js/views/map/label-layout.js";

const SIZE = { width: 700, height: 500, unit: 1 };

/** Seeded draws that are close to normal. */
function noise(seed) {
  let state = seed;
  const uniform = () => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return state / 2 ** 32;
  };
  return () => 2 * (uniform() + uniform() + uniform() - 1.5);
}

/** A map of clouds, each given as [label, count, x, y, spread]. */
function mapOf(clouds, { seed = 1, dims = 2, blank = null } = {}) {
  const draw = noise(seed);
  const points = clouds.flatMap(([label, count, x, y, spread]) =>
    Array.from({ length: count }, () => [
      label,
      x + spread * draw(),
      y + (dims > 1) * spread * draw(),
    ]),
  );
  const labels = Int32Array.from(points, ([label]) => label);
  const classes = Array.from({ length: Math.max(...labels) + 1 }, (_, label) => `class ${label}`);
  const screen = Float32Array.from(points.flatMap(([, x, y]) => [x, y, 0]));
  const sources = [{ column: { labels, classes, blank }, insistsOn: () => false }];
  return { sources, view: { screen, dims, radius: 3, size: SIZE } };
}

function surveyed({ sources, view }, layout = new LabelLayout(), glides = false) {
  layout.survey(sources, view, () => 70, glides);
  return layout.shown;
}

function assertTidy(shown) {
  for (const [i, { box }] of shown.entries()) {
    assert.ok(
      box.left >= 0 && box.right <= SIZE.width && box.top >= 0 && box.bottom <= SIZE.height,
    );
    assert.ok(!shown.slice(0, i).some((other) => overlap(box, other.box)));
  }
}

test("a class of two islands is named on the denser, and gaps are not named", () => {
  const clouds = [
    [0, 200, 100, 250, 25],
    [0, 400, 600, 250, 25],
    [1, 300, 350, 250, 25],
    [2, 99, 350, 60, 9],
  ];
  const places = surveyed(mapOf(clouds, { blank: 2 })).map(({ box }) => middleOf(box));
  assert.equal(places.length, 2);
  assert.ok(Math.hypot(places[0][0] - 600, places[0][1] - 250) < 12);
  assert.ok(Math.hypot(places[1][0] - 350, places[1][1] - 250) < 12);
});

test("a name with no room beside its small island is cut short, if it can be", () => {
  const names = (crowd) => {
    const map = mapOf([
      [0, 100, 350, 250, 3],
      [1, crowd, 400, 228, 6],
      [2, crowd, 300, 272, 6],
    ]);
    map.sources[0].brief = (name) => name.at(-1);
    const layout = new LabelLayout();
    layout.survey(map.sources, map.view, (name) => 20 * name.length, false);
    const { name, slot } = layout.shown.find(({ island }) => island.label === 0);
    return [name, Math.abs(slot)];
  };
  assert.deepEqual(names(200), ["0", 1]);
  assert.deepEqual(names(6), ["class 0", 1]);
});

test("a class that a zoom leaves out of view is not named on its strays", () => {
  const map = mapOf([
    [0, 400, 300, 250, 40],
    [1, 300, 1500, 250, 40],
    [1, 12, 600, 100, 3],
  ]);
  const names = () => surveyed(map).map(({ name }) => name);
  assert.deepEqual(names(), ["class 0"]);
  map.sources[0].insistsOn = (label) => label === 1;
  assert.deepEqual(names(), ["class 1", "class 0"]);
});

test("a name does not end between two islands that are close", () => {
  const map = mapOf([
    [0, 80, 300, 250, 3],
    [0, 80, 345, 250, 3],
    [1, 80, 600, 250, 3],
  ]);
  const [{ island }] = surveyed(map);
  const { x } = centreOf(island, map.view.screen);
  assert.ok(Math.min(Math.abs(x - 300), Math.abs(x - 345)) < 6);
});

test("classes that share one blob get no names, unless one is insisted on", () => {
  for (const [classes, count] of [
    [2, 50],
    [3, 50],
    [10, 50],
    [4, 5000],
  ]) {
    for (let seed = 0; seed < 5; seed++) {
      const clouds = Array.from({ length: classes }, (_, label) => [label, count, 350, 250, 80]);
      const map = mapOf(clouds, { seed });
      assert.deepEqual(surveyed(map), []);
      map.sources[0].insistsOn = (label) => label === 1;
      assert.deepEqual(
        surveyed(map).map(({ island }) => island.label),
        [1],
      );
    }
  }
});

test("a small island's name stands clear of it and of its neighbour", () => {
  const [upper, lower] = surveyed(
    mapOf([
      [0, 60, 300, 200, 5],
      [1, 50, 300, 235, 5],
    ]),
  );
  assert.ok(upper.box.bottom < 190 && lower.box.top > 245);
});

test("hundreds of moving classes never overlap, and names appear only at a survey", () => {
  for (const dims of [1, 2]) {
    const draw = noise(dims);
    const clouds = Array.from({ length: dims === 1 ? 25 : 300 }, (_, label) => {
      return [
        label,
        12,
        350 + 130 * draw(),
        dims === 1 ? 250 : 250 + 90 * draw(),
        3 / 10 ** (2 - dims),
      ];
    });
    const [map, layout] = [mapOf(clouds, { dims }), new LabelLayout()];
    const speeds = clouds.map(draw);
    map.sources[0].insistsOn = (label) => label === clouds.length - 1;
    assert.ok(surveyed(map, layout).length >= 3);
    assert.equal(layout.shown[0].island.label, clouds.length - 1);
    for (let frame = 1; frame < 60; frame++) {
      const before = layout.shown;
      for (const [i, label] of map.sources[0].column.labels.entries())
        map.view.screen[3 * i] += speeds[label];
      if (frame % 20) {
        layout.follow(map.view);
        assert.ok(layout.shown.every((label) => before.includes(label)));
      } else surveyed(map, layout, true);
      assertTidy(layout.shown);
    }
  }
});

test("a name rides with its points, and does not hop between equal islands", () => {
  const map = mapOf([
    [0, 300, 100, 150, 20],
    [0, 300, 100, 350, 20],
    [1, 300, 300, 250, 20],
  ]);
  const [layout, draw] = [new LabelLayout(), noise(7)];
  const [label] = surveyed(map, layout);
  for (let frame = 1; frame < 100; frame++) {
    const [x, y] = middleOf(label.box);
    map.view.screen = map.view.screen.map((value, i) => value + (i % 3 ? 0 : 3) + 0.5 * draw());
    if (frame % 10) layout.follow(map.view);
    else surveyed(map, layout, true);
    assert.ok(layout.shown.includes(label));
    assert.ok(Math.hypot(middleOf(label.box)[0] - x - 3, middleOf(label.box)[1] - y) < 3.5);
  }
});

test("blurring one point keeps its mass, and its contour is a Gaussian's circle", () => {
  const [shape, reach] = [{ columns: 41, rows: 31 }, 3];
  const grid = new Float32Array(41 * 31);
  grid[15 * 41 + 20] = 1;
  blur(grid, shape, reach);
  assert.ok(Math.abs(grid.reduce((sum, value) => sum + value) - 1) < 1e-5);
  const variance = grid.reduce((sum, value, cell) => sum + value * ((cell % 41) - 20) ** 2, 0);
  assert.ok(Math.abs(variance - (reach ** 2 + reach)) < 1e-3);
  const places = contour(grid, shape, grid[15 * 41 + 20] * Math.exp(-0.5)).flat();
  assert.ok(places.length > 20);
  for (const [x, y] of places)
    assert.ok(Math.abs(Math.hypot(x - 20, y - 15) / variance ** 0.5 - 1) < 0.2);
});
