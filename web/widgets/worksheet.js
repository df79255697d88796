// A printed sheet of tables to score, and the same sheet with its answers.

import { h } from "../lib/dom.js";
import { t } from "../lib/text.js";
import { mark, numeral } from "./card.js";

/**
 * What happens to one card, as a pupil would write it under the card.
 * @param {Round} round
 * @param {number} seat
 * @param {number} side
 */
function working({ table, worth, steps }, seat, side) {
  const card = table[seat][side];
  const own = steps.filter((step) => "seat" in step && "card" in step && step.seat === seat && step.card === card);
  const divisors = own.flatMap((step) => (step.step === "divided" || step.step === "split" ? ` ÷ ${step.by}` : []));
  return divisors.length ? `${card}${divisors.join("")}` : String(worth[seat][side]);
}

/**
 * @param {Round} round
 * @param {number} index
 * @param {boolean} isAnswered
 */
function exercise(round, index, isAnswered) {
  const row = (/** @type {Pair} */ pair, /** @type {number} */ seat) => {
    const forfeits = round.steps.some((step) => step.step === "forfeit" && step.seat === seat);
    const sum = forfeits ? t("worksheet-forfeit") : `${working(round, seat, 0)} + ${working(round, seat, 1)}`;
    const cards = pair.map((value) => h("span", { class: "chip" }, numeral(value)));
    const answer = [h("span", { class: "working" }, isAnswered && sum), h("b", {}, isAnswered && round.points[seat])];
    return h("li", {}, mark(seat), cards, answer);
  };
  return h("section", {}, h("h3", {}, `${index + 1}.`), h("ul", {}, round.table.map(row)));
}

/**
 * @param {Round[]} rounds
 * @param {number} seed Printed on both, so that a sheet finds its answers.
 */
export function worksheets(rounds, seed) {
  return [false, true].map((isAnswered) => {
    const title = isAnswered ? t("worksheet-answers", { seed }) : t("worksheet-title", { seed });
    const exercises = rounds.map((round, index) => exercise(round, index, isAnswered));
    return h(
      "section",
      { class: "sheet worksheet" },
      h("h2", {}, title),
      !isAnswered && [h("p", { class: "name-line" }, t("name")), h("p", {}, t("worksheet-task"))],
      h("div", {}, exercises),
    );
  });
}
