import assert from "node:assert/strict";
import { test } from "node:test";
import { refresh } from "../page.js";
import { FakeSource, playerIn } from "./fakes.js";

async function clockOn(t, link, source) {
  const player = playerIn(t, source);
  player.load(link);
  await refresh(2);
  return player.clock;
}

test("playback shows every iteration, sixty to the second, and rests at the end", async (t) => {
  const clock = await clockOn(t, "iterations=300");
  clock.play();
  const seen = [];
  while (clock.state.playing) {
    await refresh();
    seen.push(clock.iteration);
  }
  assert.ok(Math.abs(seen.length - 500) <= 10);
  assert.ok(seen.every((iteration, i) => iteration - (seen[i - 1] ?? 0) <= 1));
  assert.equal(clock.iteration, 300);
  clock.toggle();
  assert.deepEqual({ ...clock.state }, { position: 0, playing: true, speed: 1 });
});

test("playback waits at the last frame that has arrived", async (t) => {
  const clock = await clockOn(t, "iterations=300", new FakeSource({ until: 6 }));
  clock.play();
  await refresh(20);
  assert.deepEqual([clock.iteration, clock.state.playing, clock.end], [6, true, 300]);
});

test("a step goes by frames, and stays within the run", async (t) => {
  const clock = await clockOn(t, "stride=4");
  const reached = [1, 2, -1, 10, -10].map((frames) => {
    clock.step(frames);
    return clock.iteration;
  });
  assert.deepEqual(reached, [4, 12, 8, 20, 0]);
});

test("a run that starts over has moved by its first refresh, and its start is kept", async (t) => {
  const clock = await clockOn(t, "iterations=300");
  clock.seek(100);
  clock.start();
  assert.deepEqual([clock.iteration, clock.state.playing], [1, true]);
  clock.step(-1);
  assert.equal(clock.iteration, 0);
});
