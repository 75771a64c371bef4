/** The answers in words. */

/** @import { Class, ClassContrast, Cohesion, Contrast, Summary, Trial } from "./server.js" */

import { format, rounded, say, sayPlural } from "../../lib/translation.js";

/** How far from a half an AUC must be to earn a sentence. */
const TELLING = { annotation: 0.25, feature: 0.15 };
const MAX_NAMED = 3;

/** @param {number} count */
export function pointCount(count) {
  return sayPlural("{count} point", "{count} points", { count });
}

/**
 * Only all is 100%, and only none is 0%.
 * @param {number} share
 */
export function percent(share) {
  const text = (/** @type {number} */ value) => format(value, { style: "percent" });
  if (share > 0 && share < 0.005) return `<${text(0.01)}`;
  return text(share < 1 ? Math.min(share, 0.99) : 1);
}

/** @param {number | null} value */
export function amount(value) {
  return value === null || Number.isNaN(value)
    ? "–"
    : rounded(value, Math.abs(value) < 100 ? 3 : 4);
}

/**
 * The class that is most over-represented on one side.
 * @param {ClassContrast} contrast
 * @param {number} side
 */
export function leadingClass({ classes }, side) {
  const lead = (/** @type {Class} */ { shares }) => shares[side] - shares[1 - side];
  return classes.reduce((best, one) => (lead(one) > lead(best) ? one : best));
}

/**
 * What the points are, or why two groups are apart: annotations first, then words or features.
 * @param {Summary} summary
 * @param {boolean} isPair
 */
export function answer({ markers, makeUp, words, images, features: columns }, isPair) {
  const leads = (/** @type {Contrast} */ one, /** @type {number} */ least) =>
    Math.abs(one.auc - 0.5) >= least;
  const defines = (/** @type {Contrast} */ one) => "classes" in one && one.isDefining;
  const given = makeUp.filter(({ key }) => key.startsWith("column:"));
  const annotations = [
    given.find(defines),
    given.find((one) => !defines(one) && leads(one, TELLING.annotation)),
  ].flatMap((one) => (one ? [ofAnnotation(one, isPair)] : []));
  const features = markers.filter((one) => "isFeature" in one && one.isFeature);
  // A picture says more than the names of its pixels.
  if (images.length) return annotations.join(" ");
  const rest =
    ofWords(words[0]?.sides ?? [], isPair) ||
    ofFeatures(features.filter((one) => leads(one, TELLING.feature)).slice(0, MAX_NAMED), isPair);
  const otherwise = columns.length
    ? say("No one column sets them apart.")
    : say("A table of distances has no features to tell them by.");
  return [...annotations, rest].filter(Boolean).join(" ") || otherwise;
}

/**
 * @param {Contrast} contrast
 * @param {boolean} isPair
 */
function ofAnnotation(contrast, isPair) {
  const { title } = contrast;
  if (!("classes" in contrast)) {
    const [ours, theirs] = contrast.medians.map(amount);
    return isPair
      ? say("{title}: a median of {ours} in A, and {theirs} in B.", { title, ours, theirs })
      : say("{title}: a median of {ours}, against {theirs} elsewhere.", { title, ours, theirs });
  }
  const [ours, theirs] = [0, 1].map((side) => leadingClass(contrast, side));
  const [a, b] = [ours.name, theirs.name];
  if (contrast.isDefining) {
    return isPair
      ? say("{title}: A is “{a}” and B is “{b}”.", { title, a, b })
      : say("{title}: this is the whole class “{a}”.", { title, a });
  }
  const [share, other] = [ours.shares[0], isPair ? theirs.shares[1] : ours.shares[1]].map(percent);
  const values = { title, a, b, share, other };
  return isPair
    ? say("{title} parts them: A is {share} “{a}”, and B is {other} “{b}”.", values)
    : say("{title}: {share} are “{a}”, against {other} elsewhere.", values);
}

/**
 * @param {import("./server.js").Word[][]} sides
 * @param {boolean} isPair
 */
function ofWords(sides, isPair) {
  const [words, others] = sides.map((side) =>
    side
      .slice(0, MAX_NAMED)
      .map(({ text }) => `“${text}”`)
      .join(", "),
  );
  if (!isPair) return words && say("Their words: {words}.", { words });
  const sentences = [
    words && say("Words of {side}: {words}.", { side: "A", words }),
    others && say("Words of {side}: {words}.", { side: "B", words: others }),
  ];
  return sentences.filter(Boolean).join(" ");
}

/**
 * @param {Contrast[]} features
 * @param {boolean} isPair
 */
function ofFeatures(features, isPair) {
  const [high, low] = [true, false].map((isHigh) =>
    features
      .filter(({ auc }) => auc > 0.5 === isHigh)
      .map(({ title }) => title)
      .join(", "),
  );
  const sentences = isPair
    ? [
        high && say("Higher in {side}: {names}.", { side: "A", names: high }),
        low && say("Higher in {side}: {names}.", { side: "B", names: low }),
      ]
    : [
        high && say("High in {names}.", { names: high }),
        low && say("Low in {names}.", { names: low }),
      ];
  return sentences.filter(Boolean).join(" ");
}

/**
 * @param {Cohesion} cohesion
 * @returns {{ tone: "sound" | "mixed" | "doubtful" | "unknown", verdict: string, reason: string }}
 */
export function trust({ verdict, inside, byChance, clusters, isSampled, partedBy, touches }) {
  const values = { share: `${isSampled && inside < 1 ? "≈" : ""}${percent(inside)}` };
  const kept = say("{share} of their nearest neighbours in the data are among them.", values);
  switch (verdict) {
    case "sound":
      return { tone: "sound", verdict: say("Sound as a cluster:"), reason: kept };
    case "several": {
      const parted =
        clusters === 2
          ? say("they differ in “{title}”.", { title: partedBy ?? "" })
          : say("the largest two differ in “{title}”.", { title: partedBy ?? "" });
      return {
        tone: "sound",
        verdict: say("{count} separate clusters, not one:", { count: clusters }),
        reason: partedBy ? `${parted} ${kept}` : kept,
      };
    }
    case "touching": {
      const reason = say(
        "{share} of their neighbours in the data are among them, where noise would keep {chance}.",
        { ...values, chance: percent(byChance ?? 0) },
      );
      return {
        tone: "mixed",
        verdict: say("Holds together, but touches others:"),
        reason: touches
          ? `${reason} ${say("The rest are most often “{name}”.", { name: touches })}`
          : reason,
      };
    }
    case "no-gap":
      return {
        tone: "doubtful",
        verdict: say("Doubtful as a cluster:"),
        reason: say(
          "{share} of their neighbours in the data are among them, but no clear gap surrounds them.",
          values,
        ),
      };
    case "scattered":
      return {
        tone: "doubtful",
        verdict: say("Doubtful as a cluster:"),
        reason: say("only {share} of their nearest neighbours in the data are among them.", values),
      };
    case "too-few":
      return { tone: "unknown", verdict: say("Too few to tell from chance:"), reason: kept };
    default:
      return {
        tone: "unknown",
        verdict: say("Nearly all the points:"),
        reason: say("too few are left for them to stand apart from."),
      };
  }
}

/**
 * @param {Trial[]} trials all of them
 * @returns {ReturnType<typeof trust>}
 */
export function survival(trials) {
  const count = trials.filter(({ pieces }) => pieces > 0).length;
  const survives = count >= trials[0].needed;
  return {
    tone: survives ? "sound" : "doubtful",
    verdict: survives ? say("It survives:") : say("It does not survive:"),
    reason: say(
      "apart from the rest on {count} of {total} maps with other seeds, at these perplexities.",
      {
        count,
        total: trials.length,
      },
    ),
  };
}
