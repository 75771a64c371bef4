import "../page.js";

import assert from "node:assert/strict";
import { test } from "node:test";
import { arrowLength } from "../../../assets/js/views/map/overlays.js";

test("force arrows shrink together to stay on the map, but never vanish", () => {
  const size = { width: 300, height: 200, unit: 1 };
  const arrows = [
    [1, 0],
    [0, -0.5],
  ];
  assert.equal(arrowLength([150, 100], arrows, size), 80);
  assert.equal(arrowLength([260, 100], arrows, size), 40);
  assert.equal(arrowLength([5, 15], arrows, size), 30);
  assert.equal(arrowLength([299, 100], arrows, size), 20);
});
