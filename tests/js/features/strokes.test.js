import assert from "node:assert/strict";
import { test } from "node:test";
import { readDrawing, SIDE } from "../../../assets/js/features/editor/drawing.js";
import { STROKES } from "../../../assets/js/features/editor/strokes.js";

const points = [
  { x: 100, y: 100, group: 0 },
  { x: 300, y: 200, group: 0 },
  { x: 2000, y: 100, group: 1 },
];
const stroke = (tool, from, more) =>
  STROKES[tool]({ points, from, reach: 50, group: 4, maxPoints: 500, ...more });

test("a group stops at the edge in one piece", () => {
  const moved = stroke("shift", points[0])({ x: SIDE, y: 0 });
  const group = [
    { x: SIDE - 200, y: 0, group: 0 },
    { x: SIDE, y: 100, group: 0 },
  ];
  assert.deepEqual(moved, [...group, points[2]]);
});

test("a quick sweep misses nothing on its way", () => {
  const [from, to] = [
    { x: 0, y: 100 },
    { x: 4000, y: 100 },
  ];
  assert.deepEqual(stroke("erase", from)(to), [points[1]]);
  const groups = stroke("recolour", from)(to).map(({ group }) => group);
  assert.deepEqual(groups, [4, 0, 4]);
});

test("no tool passes the limit or leaves the grid", () => {
  const corner = { x: SIDE, y: SIDE };
  const spray = stroke("spray", corner, { maxPoints: 20 });
  const sprayed = Array.from({ length: 40 }, () => spray(corner)).at(-1);
  assert.equal(sprayed.length, 20);
  assert.ok(sprayed.every(({ x, y }) => Number.isInteger(x + y) && x <= SIDE && y <= SIDE));
  assert.deepEqual(stroke("draw", corner, { maxPoints: 3 })(corner), points);
});

test("a link cut short loses only its last point", () => {
  assert.deepEqual(readDrawing("1.bABAC.cAAA"), [{ x: 1, y: 2, group: 1 }]);
});
