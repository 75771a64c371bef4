import assert from "node:assert/strict";
import { test } from "node:test";
import {
  formatIndices,
  isSameLink,
  readIndices,
  without,
  withValues,
} from "../../../assets/js/lib/link.js";

test("values are set, removed and kept readable", () => {
  const link = withValues("?a=1&b=2", { a: null, gains: false, cells: "seed:1,dof:2;x", c: "&" });
  assert.equal(link, "b=2&gains=off&cells=seed:1,dof:2;x&c=%26");
  assert.equal(without(link, ["cells", "c", "absent"]), "b=2&gains=off");
});

test("links are the same whatever their order or escaping", () => {
  assert.ok(isSameLink("a=1&b=x:y", "?b=x%3Ay&a=1"));
  assert.ok(!isSameLink("a=1", "a=1&b=2"));
});

test("indices are written as base-36 gaps, and read back", () => {
  assert.equal(formatIndices([0, 1, 37, 72]), "0.1.10.z");
  const squares = Array.from({ length: 300 }, (_, i) => i * i);
  assert.deepEqual(readIndices(formatIndices(squares)), squares);
  assert.deepEqual(["", "?", "-5"].flatMap(readIndices), []);
});
