// The sentences of locales/, in this page's language.

import { roundsInDeal } from "./game-state.js";
import { lang } from "./location.js";
import { setup } from "./setup.js";

/**
 * Fills `{name}` and `{count|one|many}`, as the program's own `Message` does.
 * @param {string} key
 * @param {Record<string, string | number>} values
 */
export function t(key, values = {}) {
  const sentence = setup.sentences[key];
  // The tests fail on this, and a player sees no worse than the key.
  if (sentence === undefined) console.error(`Missing sentence: ${key}`);
  return (sentence ?? key).replace(/( ?)\{(\w+)(?:\|(.*?)\|(.*?))?\}( ?)/g, (_, before, name, one, many, after) => {
    const value = String(values[name]);
    // Chinese sets a name off with spaces, but not a pronoun.
    if (lang === "zh" && value === setup.sentences.you) return value;
    return before + (one === undefined ? value : value === "1" ? one : many) + after;
  });
}

/** @param {(string | number)[]} items */
export function list(items) {
  if (lang === "zh") return items.join("、");
  // The first use of `Intl.ListFormat` takes longer than drawing a game.
  return items.length > 1 ? `${items.slice(0, -1).join(", ")} and ${items.at(-1)}` : items.join();
}

/** @param {number} share */
export function percent(share) {
  return `${(share * 100).toFixed(1)}%`;
}

/**
 * @param {Rules} rules
 * @param {number} round
 */
export function roundTitle(rules, round) {
  const { target } = rules;
  return target ? t("round-of-race", { round, target }) : t("round-of-deal", { round, rounds: roundsInDeal(rules) });
}

/** @param {number} players */
export function numberedNames(players) {
  return Array.from({ length: players }, (_, seat) => t("player-number", { number: seat + 1 }));
}

/**
 * A division and its answer, with any remainder.
 * @param {number} number
 * @param {number} by
 */
export function division(number, by) {
  const [quotient, rest] = [Math.floor(number / by), number % by];
  return `${number} ÷ ${by} = ${rest ? t("with-remainder", { quotient, rest }) : quotient}`;
}
