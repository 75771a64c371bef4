/** Work of which only the latest request matters. */

/**
 * Wrap a task so that it never overlaps itself. Calls made while it runs become one more run, so
 * a slow task skips the values in between and always ends on the latest.
 * @param {() => Promise<unknown>} task
 */
export function latestWins(task) {
  let [isRunning, isWanted] = [false, false];
  return async () => {
    isWanted = true;
    if (isRunning) return;
    isRunning = true;
    try {
      while (isWanted) {
        isWanted = false;
        await task();
      }
    } finally {
      isRunning = false;
    }
  };
}

/** An AbortController that can be used again, for work that is cancelled rather than waited for. */
export class Restartable {
  #controller = new AbortController();

  /** Abort the work under way, and return the signal for the next. */
  restart() {
    this.abort();
    this.#controller = new AbortController();
    return this.#controller.signal;
  }

  abort() {
    this.#controller.abort();
  }
}
