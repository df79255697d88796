// What a review says: each player's turning points, and the verdicts on one round. Figures wait behind a control.

import { h } from "../lib/dom.js";
import { percent, t } from "../lib/text.js";
import { quickButton } from "./buttons.js";
import { card, nameTag } from "./card.js";
import { scrollingTable } from "./history.js";

/** @type {Record<Verdict, string>} */
const SIGNS = { forced: "·", lost: "·", reprieved: "·", good: "✓", unlucky: "✓", slip: "✕", mistake: "✕" };

/**
 * @param {ToldReview} review
 * @param {string[]} names
 * @param {(index: number) => unknown} onChoose Gets a round, counted from 0.
 */
export function turningPoints(review, names, onChoose) {
  const point = (/** @type {ToldTurningPoint} */ { round, sentence }) =>
    quickButton([h("b", {}, t("round-number", { round })), h("span", {}, sentence)], () => onChoose(round - 1), {
      class: "turning-point",
    });
  const players = review.turning_points.map((points, seat) =>
    h(
      "li",
      {},
      nameTag(seat, names[seat]),
      points.length ? points.map(point) : h("p", { class: "aside" }, t("turn-none")),
    ),
  );
  return h(
    "section",
    { class: "panel stack" },
    h("h2", {}, t("turning-points")),
    h("ul", { class: "stack turns" }, players),
  );
}

/**
 * @param {ToldRemark[]} remarks By seat.
 * @param {string[]} names
 */
export function verdicts(remarks, names) {
  const verdict = (/** @type {ToldRemark} */ { verdict, sentence, punishment }, /** @type {number} */ seat) => {
    const said = h("span", { class: "detail" }, `${SIGNS[verdict]} ${sentence}`);
    return h("li", {}, nameTag(seat, names[seat]), said, punishment && why(punishment, seat));
  };
  return h("ul", { class: "seats verdicts" }, remarks.map(verdict));
}

/**
 * The punishing reply against the pair that was played, and against the better one.
 * @param {ToldPunishment} punishment
 * @param {number} seat
 */
function why({ played, better, sentences }, seat) {
  const table = (/** @type {string} */ sign, /** @type {Played} */ { table, points }) => {
    const seats = [seat, ...[...table.keys()].filter((other) => other !== seat)];
    const pairs = seats.map((each) => {
      const cards = table[each].map((value) => card(each, value));
      return h("span", { class: "small-pair" }, cards, h("b", {}, `+${points[each]}`));
    });
    return h("div", { class: "row", "aria-hidden": "true" }, h("b", {}, sign), pairs);
  };
  const [reply, ...alternative] = sentences;
  const parts = [h("p", {}, reply), table("✕", played), h("p", {}, alternative.join(" ")), table("✓", better)];
  return h("div", { class: "punishment" }, parts);
}

/** @param {number} share */
function change(share) {
  const size = Math.abs(share);
  if (size === 0) return "·";
  return `${share < 0 ? "−" : "+"}${size < 0.0005 ? "<0.1%" : percent(size)}`;
}

/**
 * @param {ReviewRound} round
 * @param {string[]} names
 */
export function figures({ seats, method }, names) {
  const head = [t("players"), t("column-before"), t("column-choice"), t("column-luck"), t("column-after")];
  const rows = seats.map(({ before, loss, luck, after }, seat) => {
    const cells = [percent(before), change(-loss), change(luck), percent(after)];
    return [nameTag(seat, names[seat]), cells.map((cell) => h("td", {}, cell))];
  });
  const sureness = method === "exact" ? t("review-exact") : t("review-estimated");
  return [
    scrollingTable(t("the-numbers"), head, rows),
    h("p", { class: "aside" }, `${t("review-meaning")} ${sureness}`),
  ];
}
