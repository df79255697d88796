// A printed sheet of tables to score, and the same sheet with its answers.

import { h } from "../lib/dom.js";
import { division, t } from "../lib/text.js";
import { mark, numeral } from "./card.js";

/**
 * A seat's divisions, each a true sum by itself.
 * @param {Round} round
 * @param {number} seat
 */
function divisions({ steps }, seat) {
  return steps.flatMap((step) => {
    if (step.step === "divided" && step.seat === seat) return division(step.from, step.by);
    return step.step === "split" && step.seat === seat ? division(step.card, step.by) : [];
  });
}

/**
 * @param {Round} round
 * @param {number} index
 * @param {boolean} isAnswered
 */
function exercise(round, index, isAnswered) {
  const row = (/** @type {Pair} */ pair, /** @type {number} */ seat) => {
    const forfeits = round.steps.some((step) => step.step === "forfeit" && step.seat === seat);
    const sum = forfeits ? t("worksheet-forfeit") : round.worth[seat].join(" + ");
    const working = [divisions(round, seat).map((each) => h("small", {}, each)), h("span", {}, sum)];
    const cards = pair.map((value) => h("span", { class: "chip" }, numeral(value)));
    const answer = [
      h("span", { class: "working" }, isAnswered && working),
      h("b", {}, isAnswered && round.points[seat]),
    ];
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

/** They fill a page. */
const FACT_EXERCISES = 30;

/** A fact as a division, as the multiplication that undoes it, and with its first number missing. */
const FORMS = [
  (/** @type {Fact} */ { number, by }) => [`${number} ÷ ${by} =`, number / by, ""],
  (/** @type {Fact} */ { number, by }) => [`${by} ×`, number / by, `= ${number}`],
  (/** @type {Fact} */ { number, by }) => ["", number, `÷ ${by} = ${number / by}`],
];

/**
 * A sheet on facts that someone has missed, and its answers. A few facts are joined by their neighbours.
 * @param {Fact[]} missed The most pressing first.
 */
export function factSheets(missed) {
  const neighbours = [1, -1, 2, -2].flatMap((step) =>
    missed.map(({ number, by }) => ({ number: number + step * by, by })),
  );
  const fitting = neighbours.filter(({ number, by }) => number >= by && number <= 10 * by);
  const different = new Map([...missed, ...fitting].map((fact) => [division(fact.number, fact.by), fact]));
  const facts = [...different.values()].slice(
    0,
    Math.min(FACT_EXERCISES, Math.max(missed.length, FACT_EXERCISES / FORMS.length)),
  );
  // Each form begins further along, so that no fact stands beside its own answer.
  const turned = (/** @type {number} */ by) => facts.map((_, place) => facts[(place + by) % facts.length]);
  const exercises = FORMS.flatMap((form, index) => turned(3 * index).map(form)).slice(0, FACT_EXERCISES);
  return [false, true].map((isAnswered) => {
    const items = exercises.map(([before, answer, after]) =>
      h("li", {}, before, h("b", {}, isAnswered && answer), after),
    );
    return h(
      "section",
      { class: "sheet worksheet fact-sheet" },
      h("h2", {}, isAnswered ? t("fact-sheet-answers") : t("fact-sheet")),
      !isAnswered && [h("p", { class: "name-line" }, t("name")), h("p", {}, t("fact-sheet-task"))],
      h("ul", {}, items),
    );
  });
}
