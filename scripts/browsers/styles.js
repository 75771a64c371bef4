/** Finds what the oldest browsers lack in a style sheet. */

import postcss from "postcss";
import { entry, lacking, lackingInSelector } from "./support.js";

/** The data lists a function under the type that it makes, or by itself. */
const TYPES = Map.groupBy(featuresUnder("css.types"), (feature) => feature.split(".").at(-1));
/** Until 17.2, Safari drops a nested rule that begins with an element's name. */
const BARE_NESTING = { feature: "nesting without &", browsers: ["safari", "safari_ios"] };

/**
 * @param {string} text
 * @returns {import("./support.js").Fault[]}
 */
export function styleFaults(text) {
  const faults = [];
  postcss.parse(text).walk((node) => {
    const found = { rule: inRule, atrule: inAtRule, decl: inDeclaration }[node.type]?.(node) ?? [];
    faults.push(...found.map((fault) => ({ line: node.source.start.line, ...fault })));
  });
  return faults;
}

function inRule(rule) {
  const isBare = isNested(rule) && rule.selectors.some((selector) => /^[a-z]/i.test(selector));
  return [...(isBare ? [BARE_NESTING] : []), ...lackingInSelector(rule.selector)];
}

function isNested({ parent }) {
  return Boolean(parent) && (parent.type === "rule" || isNested(parent));
}

function inAtRule({ name, params }) {
  const features = ["", ...wordsIn(params).map((word) => `.${word}`)];
  return features.flatMap((part) => lacking([`css.at-rules.${name}${part}`]));
}

function inDeclaration({ prop, value, parent }) {
  const isAlsoPrefixed = (prefix) => parent.some((other) => other.prop === prefix + prop);
  const property = `css.properties.${prop}`;
  const bare = value.replace(/".*?"/g, "");
  const functions = [...bare.matchAll(/([\w-]+)\(/g)].map(([, name]) => name);
  const units = [...bare.matchAll(/\b[\d.]+([a-z]+)\b/g)].map(([, name]) => name);
  return [
    ...lacking([property], isAlsoPrefixed),
    ...wordsIn(bare).flatMap((word) => lacking([`${property}.${word}`], isAlsoPrefixed)),
    ...functions.flatMap((name) =>
      lacking(entry(`css.types.${name}`) ? [`css.types.${name}`] : (TYPES.get(name) ?? [])),
    ),
    ...units.flatMap((unit) => lacking([`css.types.length.${unit}`])),
  ];
}

function wordsIn(text) {
  return text.match(/(?<![\w#-])[a-z][\w-]*/g) ?? [];
}

function featuresUnder(path) {
  const names = Object.keys(entry(path)).filter((name) => name !== "__compat");
  return names.flatMap((name) => [`${path}.${name}`, ...featuresUnder(`${path}.${name}`)]);
}
