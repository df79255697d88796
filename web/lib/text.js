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
  return (sentence ?? key).replace(/\{(\w+)(?:\|(.*?)\|(.*?))?\}/g, (_, name, one, many) => {
    if (one === undefined) return String(values[name]);
    return String(values[name]) === "1" ? one : many;
  });
}

/** @param {(string | number)[]} items */
export function list(items) {
  return lang === "zh" ? items.join("、") : new Intl.ListFormat("en-GB").format(items.map(String));
}

/** @param {number} share */
export function percent(share) {
  return `${(share * 100).toFixed(1)}%`;
}

/**
 * Who won, in a sentence. The only person at a table of bots is called "you".
 * @param {RecordFile} record Of a finished game.
 * @param {number | null} [seat] The reader's.
 */
export function whoWon({ players, winners = [], scores = [] }, seat) {
  const isYou = (/** @type {number} */ each) =>
    each === seat && players.every((player, place) => (player.seat === "human") === (place === seat));
  const others = winners.filter((each) => !isYou(each)).map((each) => players[each].name);
  const score = scores[winners[0]];
  if (winners.length > 1) return t("ending-tie", { names: list(winners.some(isYou) ? [t("you"), ...others] : others), score });
  return others.length ? t("ending-win", { name: others[0], score }) : t("ending-you-win", { score });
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
