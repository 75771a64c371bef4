import assert from "node:assert/strict";
import { test } from "node:test";
import { latestWins } from "../../../assets/js/lib/latest.js";

test("a slow task skips the values in between and ends on the latest", async () => {
  let value = 0;
  const seen = [];
  const update = latestWins(async () => {
    seen.push(value);
    await new Promise(setImmediate);
  });
  const first = update();
  while (++value < 5) update();
  await first;
  assert.deepEqual(seen, [0, 5]);
});

test("a task that failed can run again", async (t) => {
  const task = t.mock.fn(() => Promise.reject(new Error("down")));
  const update = latestWins(task);
  await assert.rejects(update());
  await assert.rejects(update());
  assert.equal(task.mock.callCount(), 2);
});
