import assert from "node:assert/strict";
import { test } from "node:test";
import { derived, live, watch, watchScoped } from "../../../assets/js/lib/live.js";
import { refresh } from "../page.js";

test("an effect runs once a refresh, and only for a change in its inputs", async (t) => {
  const [state, seen] = [live({ watched: 0, other: 0 }), []];
  watch(
    t.signal,
    () => [state.watched],
    () => seen.push(state.watched),
  );
  await refresh();
  state.watched = 1;
  state.watched = 2;
  await refresh();
  state.other = 1;
  await refresh();
  assert.deepEqual(seen, [0, 2]);
});

test("a scope ends when its effect runs again, and with its watcher", async () => {
  const [state, scopes, life] = [live({ value: 0 }), [], new AbortController()];
  watchScoped(
    life.signal,
    () => [state.value],
    (scope) => scopes.push(scope),
  );
  await refresh();
  state.value = 1;
  await refresh();
  assert.deepEqual(
    scopes.map(({ aborted }) => aborted),
    [true, false],
  );
  life.abort();
  state.value = 2;
  await refresh();
  assert.deepEqual(
    scopes.map(({ aborted }) => aborted),
    [true, true],
  );
});

test("a derived value is the same object until an input changes", () => {
  let input = Number.NaN;
  const value = derived(
    () => [input],
    () => ({ input }),
  );
  assert.equal(value(), value());
  input = 1;
  assert.deepEqual(value(), { input: 1 });
});
