import assert from "node:assert/strict";
import { test } from "node:test";

import { progressIn, readingRecord, record } from "../../../assets/js/features/lessons/progress.js";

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

test("a first answer outlasts every other try", () => {
  stored = null;
  for (const answers of [{ a: "true" }, {}, { a: "false", b: "true" }]) record("one", { answers });
  assert.deepEqual(progressIn("one").firstAnswers, { a: "true", b: "true" });
});

test("a check begun before first tries were kept is given none", () => {
  stored = '{"format":2,"lessons":{"one":{"answers":{}}}}';
  record("one", { answers: { a: "true" } });
  assert.deepEqual(progressIn("one"), { answers: { a: "true" } });
});
