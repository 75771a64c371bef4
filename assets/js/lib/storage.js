/** Small things that the browser remembers. Where it denies storage, they are simply forgotten. */

/**
 * @param {"localStorage" | "sessionStorage"} kind
 * @param {string} key ends in its format number
 */
export function stored(kind, key) {
  /**
   * @template Result
   * @param {(storage: Storage) => Result} use
   */
  function attempt(use) {
    try {
      return use(window[kind]);
    } catch (error) {
      if (error instanceof DOMException) return null;
      throw error;
    }
  }
  return {
    read: () => attempt((storage) => storage.getItem(key)),
    write: (/** @type {string} */ value) => attempt((storage) => storage.setItem(key, value)),
  };
}
