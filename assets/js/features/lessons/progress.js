/** How far the reader has come in each lesson, kept in this browser. */

const KEY = "tsne-playground-lessons";
/** Format 2 is `{ format, lessons }`. Format 1 was `lessons` alone, with `read` and `passed`. */
const FORMAT = 2;

/**
 * @typedef {object} Progress
 * @property {number} [read] the share of the lesson that has been on the screen
 * @property {string[]} [seen] the anchors of those screens
 * @property {boolean} [passed]
 * @property {Record<string, string>} [answers] "true" or "false", by a statement's anchor
 * @property {Record<string, string>} [firstAnswers] the same, from before any "Try again"
 *
 * @typedef {Record<string, Progress | undefined>} Lessons by slug
 */

/** @returns {Lessons} */
export function allProgress() {
  try {
    const stored = { ...JSON.parse(localStorage.getItem(KEY) ?? "{}") };
    return typeof stored.format === "number" ? { ...stored.lessons } : stored;
  } catch (error) {
    // A browser may deny storage, or hold a damaged entry. The lessons work without it.
    if (error instanceof DOMException || error instanceof SyntaxError) return {};
    throw error;
  }
}

/** @param {Lessons} lessons */
function save(lessons) {
  try {
    localStorage.setItem(KEY, JSON.stringify({ format: FORMAT, lessons }));
  } catch (error) {
    if (!(error instanceof DOMException)) throw error; // storage is denied or full
  }
}

/** @param {string} slug */
export function progressIn(slug) {
  return allProgress()[slug] ?? {};
}

/**
 * @param {string} slug
 * @param {Progress} changes
 */
export function record(slug, changes) {
  const lessons = allProgress();
  const before = lessons[slug] ?? {};
  save({ ...lessons, [slug]: { ...before, ...changes, ...firstTries(before, changes) } });
}

/**
 * A check that was begun before first tries were kept has none: its next answers may be second.
 * @param {Progress} before
 * @param {Progress} changes
 */
function firstTries({ answers, passed, firstAnswers }, changes) {
  const isKnown = firstAnswers || !(answers || passed);
  return changes.answers && isKnown
    ? { firstAnswers: { ...changes.answers, ...firstAnswers } }
    : {};
}

/**
 * Returns the function to call when a screen comes into view. Only those seen count as read, so a
 * jump to the end reads nothing.
 * @param {string} slug
 * @param {string[]} anchors of the screens between the lesson's title and its end
 */
export function readingRecord(slug, anchors) {
  return (/** @type {string} */ anchor) => {
    if (!anchors.includes(anchor)) return;
    // Format 1 has only the share up to the farthest screen.
    const { read = 0, seen: before = anchors.slice(0, Math.round(read * (anchors.length + 1))) } =
      progressIn(slug);
    const seen = anchors.filter((each) => each === anchor || before.includes(each));
    record(slug, { seen, read: Math.max(read, seen.length / anchors.length) });
  };
}

/** Forget all progress, and return the function that brings it back. */
export function forgetProgress() {
  const forgotten = allProgress();
  save({});
  return () => save({ ...allProgress(), ...forgotten });
}
