/** The little of a browser that modules touch as they load, with refreshes that a test drives. */

const nothing = () => {};
let waiting = [];
let now = 0;

export function element() {
  const methods = ["append", "replaceChildren", "setAttribute", "hasAttribute", "getContext"];
  return { dataset: {}, ...Object.fromEntries(methods.map((name) => [name, nothing])) };
}

Object.assign(globalThis, {
  document: { documentElement: element(), body: element(), createElement: element },
  location: new URL("http://localhost/"),
  addEventListener: nothing,
  getComputedStyle: () => ({ getPropertyValue: () => "#000000 #ffffff" }),
  matchMedia: () => ({ matches: false }),
  requestAnimationFrame: (callback) => waiting.push(callback),
  reportError(error) {
    throw error;
  },
  fetch() {
    throw new Error("There is no server.");
  },
});

/** Let promises settle and the screen refresh, a hundred times to the second. */
export async function refresh(times = 1) {
  for (let i = 0; i < times; i++) {
    await new Promise(setImmediate);
    now += 10;
    const callbacks = waiting;
    waiting = [];
    for (const callback of callbacks) callback(now);
  }
}
