// Who has won and why, and who would, in words. The service says who; the only person among bots is called "you".

import { list, t } from "./text.js";

/**
 * @typedef {object} Reading
 * @property {string[]} names
 * @property {number | null} [you] The seat that is called "you".
 */

/**
 * @param {Reading} reading
 * @param {number[]} seats
 * @param {boolean} opensSentence
 */
function named({ names, you }, seats, opensSentence) {
  const others = seats.filter((seat) => seat !== you).map((seat) => names[seat]);
  return list(others.length < seats.length ? [opensSentence ? t("you") : t("tag-you"), ...others] : others);
}

/**
 * @param {Reading} reading
 * @param {{scores: number[], winners: number[]}} game
 */
export function whoWon(reading, { scores, winners }) {
  if (!winners.length) return t("ending-unfinished");
  const [name, score] = [named(reading, winners, true), scores[winners[0]]];
  if (winners.length > 1) return t("ending-tie", { names: name, score });
  return winners[0] === reading.you ? t("ending-you-win", { score }) : t("ending-win", { name, score });
}

/**
 * @param {Reading} reading
 * @param {Pick<GameState, "scores" | "winners" | "tie_break_round"> & {rounds: unknown[]}} game
 * @returns {string | null} Null unless it was won on the tie-break.
 */
export function whyWon(reading, { scores, winners, rounds, tie_break_round: round }) {
  if (!round) return null;
  const score = scores[winners[0]];
  const seats = [...scores.keys()].filter((seat) => scores[seat] === score);
  const level =
    scores.length === 2
      ? t("ending-both-have", { score })
      : t("ending-each-has", { names: named(reading, seats, true), score });
  const why =
    round === rounds.length
      ? t("ending-last-round", { names: named(reading, winners, true) })
      : t("ending-earlier-round", { names: named(reading, winners, false), round });
  return t("level-and-why", { level, why });
}

/**
 * A sentence for each total at which someone holds the tie-break, the highest first.
 * @param {Reading} reading
 * @param {number[]} scores
 * @param {number[]} holders
 */
export function whoHoldsTieBreak(reading, scores, holders) {
  const totals = [...new Set(holders.map((seat) => scores[seat]))].sort((one, other) => other - one);
  return totals.map((score) => {
    const seats = holders.filter((seat) => scores[seat] === score);
    if (seats.every((seat) => seat === reading.you)) return t("level-you-hold", { score });
    return t("level-holder", { score, names: named(reading, seats, false), count: seats.length });
  });
}

/**
 * @param {Reading} reading
 * @param {number[]} cards By seat.
 * @returns {string | null} Null if the game left none.
 */
export function whoKeptWhat(reading, cards) {
  const each = cards.map((card, seat) => t("spare-card-of", { name: named(reading, [seat], false), card }));
  return cards.length ? t("spare-cards", { cards: list(each) }) : null;
}
