/**
 * State that redraws what depends on it, once per screen refresh and only when it has changed.
 */

import { Restartable } from "./latest.js";

/** @type {Set<(now: number) => void>} */
const tasks = new Set();
let awake = false;

/** Ask for the tasks to run on the next screen refresh. */
export function wake() {
  if (awake) return;
  awake = true;
  requestAnimationFrame((now) => {
    awake = false;
    for (const task of tasks) {
      try {
        task(now);
      } catch (error) {
        reportError(error); // one broken view must not stop the others
      }
    }
  });
}

/**
 * An object whose changes wake the tasks. Replace its values; do not change them in place.
 * @template {object} State
 * @param {State} state
 * @returns {State}
 */
export function live(state) {
  return new Proxy(state, {
    set(target, name, value) {
      if (!Object.is(Reflect.get(target, name), value)) wake();
      return Reflect.set(target, name, value);
    },
  });
}

/**
 * Run a task on every waking refresh, in order of registration.
 * @param {AbortSignal} signal
 * @param {(now: number) => void} task
 */
export function onRefresh(signal, task) {
  tasks.add(task);
  signal.addEventListener("abort", () => tasks.delete(task));
  wake();
}

/**
 * Run an effect on the first refresh, and whenever one of its inputs has changed.
 * @param {AbortSignal} signal
 * @param {() => unknown[]} inputs
 * @param {() => void} effect
 */
export function watch(signal, inputs, effect) {
  onRefresh(signal, derived(inputs, effect));
}

/**
 * Like `watch`, for an effect that starts watchers or requests. It gets a signal that fires when it
 * runs again.
 * @param {AbortSignal} signal
 * @param {() => unknown[]} inputs
 * @param {(life: AbortSignal) => void} effect
 */
export function watchScoped(signal, inputs, effect) {
  const scope = new Restartable();
  signal.addEventListener("abort", () => scope.abort());
  watch(signal, inputs, () => effect(scope.restart()));
}

/**
 * A value that is worked out again only when one of its inputs has changed.
 * @template Value
 * @param {() => unknown[]} inputs
 * @param {() => Value} compute
 * @returns {() => Value}
 */
export function derived(inputs, compute) {
  /** @type {unknown[] | undefined} */
  let seen;
  /** @type {Value} */
  let value;
  return () => {
    const current = inputs();
    if (seen?.length !== current.length || current.some((x, i) => !Object.is(x, seen?.[i]))) {
      seen = current;
      value = compute();
    }
    return value;
  };
}

/**
 * Resolves on the first refresh at which a condition holds, or when the signal fires.
 * @param {() => boolean} condition
 * @param {AbortSignal} signal
 */
export function when(condition, signal) {
  const waiting = new AbortController();
  return new Promise((resolve) => {
    waiting.signal.addEventListener("abort", resolve);
    signal.addEventListener("abort", () => waiting.abort(), { signal: waiting.signal });
    onRefresh(waiting.signal, () => condition() && waiting.abort());
    if (signal.aborted) waiting.abort();
  });
}

/** @param {number} milliseconds */
export function sleep(milliseconds) {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}
