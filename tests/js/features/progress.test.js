import assert from "node:assert/strict";
import { test } from "node:test";

import { progressIn, readingRecord } from "../../../assets/js/features/lessons/progress.js";

const ANCHORS = [..."abcdefg"];
let stored = null;
Object.defineProperty(globalThis, "localStorage", {
  value: {
    getItem: () => stored,
    setItem(_key, text) {
      stored = text;
    },
  },
});

test("only the screens that were seen count as read", () => {
  stored = null;
  for (const anchor of ["end", "g", "g"]) readingRecord("one", ANCHORS)(anchor);
  assert.equal(progressIn("one").read, 1 / 7);
});

test("a lesson half read in format 1 is finished by its other half", () => {
  stored = '{"one":{"read":0.5},"format":{"read":1,"passed":true}}';
  for (const anchor of "efg") readingRecord("one", ANCHORS)(anchor);
  assert.equal(JSON.parse(stored).format, 2);
  assert.equal(progressIn("one").read, 1);
  assert.deepEqual(progressIn("format"), { read: 1, passed: true });
});
