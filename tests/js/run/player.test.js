import assert from "node:assert/strict";
import { test } from "node:test";
import { refresh } from "../page.js";
import { FakeSource, playerIn } from "./fakes.js";

test("a player shows its source's frames, and publishes the one on show", async (t) => {
  const player = playerIn(t);
  player.load("iterations=9");
  assert.equal(player.element.dataset.state, "loading");
  player.clock.seek(3);
  await refresh(2);
  assert.deepEqual(player.element.dataset, { state: "paused", iteration: "3", cost: "0.25" });
  assert.equal(player.source.followed[0].reach(2), 3 + 2 * 15);
  Object.assign(player.clock.state, { position: 3.5, playing: true });
  assert.equal(player.positions()[0], 3.5);
});

test("new settings end the old request and start from the beginning", async (t) => {
  const player = playerIn(t);
  player.load("points=3");
  player.clock.seek(15);
  await refresh(2);
  player.focus.selection = [2];
  player.set({ points: 2 });
  await refresh();
  assert.deepEqual(
    player.source.followed.map(({ signal }) => signal.aborted),
    [true, false],
  );
  assert.deepEqual([player.status, player.clock.iteration], ["playing", 0]);
  assert.equal(player.focus.selection, null);
});

test("the old run stands still while new settings load, and rests if they fail", async (t) => {
  const player = playerIn(t);
  player.load("iterations=750");
  player.clock.start();
  await refresh(3);
  const { promise, resolve } = Promise.withResolvers();
  player.source.follow = (run) => promise.then((packet) => run.receive(packet));
  const { position } = player.clock.state;
  player.set({ perplexity: -1 });
  await refresh(3);
  assert.deepEqual([player.status, player.clock.state.position], ["loading", position]);
  resolve({ state: "failed", message: "Perplexity must be positive." });
  await refresh(3);
  assert.deepEqual([player.status, player.clock.state.playing], ["error", false]);
  assert.equal(player.clock.iteration, Math.floor(position));
});

test("a changed run is followed by the run as it was before", async (t) => {
  const player = playerIn(t);
  player.load("changes=5:dof:2,8:dof:3");
  await refresh(2);
  const links = player.source.followed.map(({ link }) => link);
  assert.deepEqual(links, ["changes=5:dof:2,8:dof:3", "changes=5:dof:2"]);
});

test("a run is wanted from its start after new settings, and whole when asked for", async (t) => {
  const player = playerIn(t, new FakeSource({ until: 400 }));
  player.load("iterations=750");
  player.clock.seek(300);
  await refresh(2);
  player.set({ points: 2 });
  const [, { reach }] = player.source.followed;
  assert.equal(reach(1), 60);
  player.state.pending.wantWhole();
  assert.equal(reach(1), Number.POSITIVE_INFINITY);
});

test("only the frame that playback rests on is fetched exactly", async (t) => {
  const asked = [];
  const frame = async (query) => {
    asked.push(query.frame.iteration);
    return { positions: new Float32Array(6).fill(-1) };
  };
  const player = playerIn(t, new FakeSource({ answers: { frame } }));
  player.load("iterations=300");
  for (const each of player.state.pending.frames) each.isRough = true;
  player.clock.play();
  await refresh(10);
  player.clock.seek(7);
  await refresh();
  assert.deepEqual([player.status, player.element.dataset.state], ["paused", "loading"]);
  while (player.element.dataset.state !== "paused") await refresh();
  assert.deepEqual([asked, player.positions()[0], player.shown.frame.cost], [[7], -1, 1 / 8]);
});

test("a suspended player releases its source, and goes on where it stopped", async (t) => {
  const source = new FakeSource({ until: 6 });
  const player = playerIn(t, source);
  player.load("");
  await refresh();
  player.suspend();
  assert.deepEqual([source.releases, source.followed[0].signal.aborted], [1, true]);
  source.until = 20;
  player.resume();
  assert.equal(player.state.run.frames.length, 21);
});

test("a question may be answered, unanswerable or failed", async (t) => {
  const answers = {
    point: async (_query, index) => ({ row: Float64Array.of(0, 9, index + 1) }),
    scores: () => Promise.reject(new Error("Too many points.")),
  };
  const player = playerIn(t, new FakeSource({ answers }));
  player.load("");
  player.focus.point = 0;
  await refresh(3);
  assert.deepEqual(player.inspection.facts.ranked, [2, 1]);
  assert.equal(await player.ask((all, query) => all.images?.(query, 0)), null);
  assert.equal(player.state.error, "");
  await player.ask((all, query) => all.scores(query));
  assert.equal(player.state.error, "Too many points.");
});
