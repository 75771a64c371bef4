import "../page.js";

import assert from "node:assert/strict";
import { test } from "node:test";
import { Run } from "../../../assets/js/run/run.js";
import { packetOf, sceneOf } from "./fakes.js";

const iterationsOf = (run) => run.frames.map(({ iteration }) => iteration);

function runOf(scene) {
  const run = new Run("");
  run.receive(packetOf(scene));
  return run;
}

test("frames that arrive twice are kept once", () => {
  const [run, scene] = [new Run(""), sceneOf({ iterations: 5 })];
  run.receive(packetOf(scene, 0, 3));
  assert.deepEqual([run.state, run.arrived, run.last], ["running", 3, 5]);
  run.stall("The server is away.");
  run.receive(packetOf(scene, 2));
  assert.deepEqual([run.state, run.isStalled], ["done", false]);
  assert.deepEqual(iterationsOf(run), [0, 1, 2, 3, 4, 5]);
  assert.deepEqual([run.frames[3].cost, ...run.frames[3].positions], [0.25, 3, 3, 3, 3, 3, 3]);
});

test("a failed run ends on its last good frame", () => {
  const run = new Run("");
  run.receive({ ...packetOf(sceneOf(), 0, 4), state: "failed", message: "It flew apart." });
  assert.deepEqual([run.state, run.last, run.message], ["failed", 4, "It flew apart."]);
});

test("a thinned run shows the last frame at or before an iteration", () => {
  const run = runOf(sceneOf({ stride: 4 }));
  assert.deepEqual(
    [0, 3.9, 4, 13, 99].map((t) => run.indexAt(t)),
    [0, 0, 1, 3, 5],
  );
});

test("inherited frames are kept, unless the new run is thinned differently", () => {
  for (const [stride, expected] of [
    [1, [0, 1, 2, 3, 4]],
    [2, []],
  ]) {
    const run = new Run("");
    run.inherit(runOf(sceneOf()), 3);
    run.receive(packetOf(sceneOf({ stride }), 3, 4));
    assert.deepEqual(iterationsOf(run), expected);
    assert.equal(run.next, expected.length);
  }
});
