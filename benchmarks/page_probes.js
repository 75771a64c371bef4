/** Timings taken inside the page, for page.py and wire.py. */

const nextRefresh = () => new Promise(requestAnimationFrame);
const playerElement = () => document.querySelector("[data-role=player]");

/**
 * Milliseconds until a condition holds.
 * @param {() => boolean} condition
 * @param {number} began
 */
async function until(condition, began) {
  while (!condition()) await nextRefresh();
  return performance.now() - began;
}

// Noted here, since Plotly's start-up would delay an answer to the driver.
until(() => playerElement()?.dataset.iteration !== undefined, 0).then(() => {
  window.firstFrameAt = Date.now();
});

Object.assign(window, {
  /** @param {string} name */
  releaseSlider(name) {
    const slider = document.querySelector(`[data-setting=${name}] [type=range]`);
    const { dataset } = playerElement();
    const before = Number(dataset.iteration);
    slider.stepUp();
    slider.dispatchEvent(new Event("input"));
    const began = performance.now();
    slider.dispatchEvent(new Event("change"));
    const isMoving = () => dataset.iteration > 0 && dataset.iteration < before;
    return until(() => dataset.state === "playing" && isMoving(), began);
  },

  /**
   * @param {string} name
   * @param {number} value
   */
  typeInto(name, value) {
    const box = document.querySelector(`[data-setting=${name}] [type=text]`);
    box.value = value;
    box.dispatchEvent(new Event("change"));
  },

  /**
   * Milliseconds until the new map moves or, if its method takes no steps, is on show.
   * @param {string} name
   * @param {number} value
   */
  restartWith(name, value) {
    const { dataset } = playerElement();
    const began = performance.now();
    window.typeInto(name, value);
    const isMoving = () => dataset.state === "playing" && dataset.iteration > 0;
    return until(() => {
      if (dataset.state === "error") throw new Error(`The run with ${name}=${value} failed.`);
      return isMoving() || dataset.state === "done";
    }, began);
  },

  /**
   * Refreshes a second, and how many iterations were skipped.
   * @param {number} milliseconds
   */
  async watchPlayback(milliseconds) {
    const began = await nextRefresh();
    const seen = [];
    while ((await nextRefresh()) - began < milliseconds) {
      seen.push(Number(playerElement()?.dataset.iteration));
    }
    return [(1000 * seen.length) / milliseconds, seen.at(-1) - seen[0] + 1 - new Set(seen).size];
  },

  /** Refreshes a second in which the points move, from the first of them to the run's end. */
  async watchMovement() {
    const { playerAround } = await import("/assets/js/run/player.js");
    const player = playerAround(playerElement());
    await until(() => player.shown?.frame.iteration > 0, 0);
    const positions = new Set();
    const hasEnded = () => {
      positions.add(player.clock.state.position);
      return player.status === "done";
    };
    const milliseconds = await until(hasEnded, performance.now());
    return (1000 * positions.size) / milliseconds;
  },

  /**
   * The longest that the iteration on show stayed the same.
   * @param {number} milliseconds
   */
  async longestStandstill(milliseconds) {
    const began = performance.now();
    let longest = 0;
    while (performance.now() - began < milliseconds && playerElement().dataset.state !== "done") {
      const { dataset } = playerElement();
      const before = dataset.iteration;
      const hasMoved = () => dataset.iteration !== before || dataset.state === "done";
      longest = Math.max(longest, await until(hasMoved, performance.now()));
    }
    return longest;
  },

  /** Milliseconds from the start of the visit to a lesson's first paragraph. */
  textShownAt() {
    const hasText = (paragraph) => paragraph.offsetHeight && paragraph.textContent.length > 150;
    return until(() => [...document.querySelectorAll("main p")].some(hasText), 0);
  },

  /** @param {number} index */
  async askPoint(index) {
    const { playerAround } = await import("/assets/js/run/player.js");
    const began = performance.now();
    playerAround(playerElement()).focus.point = index;
    return until(() => document.querySelector(`[data-point="${index}"]`) !== null, began);
  },
});
