// A position to set up in the lab, and its best play.

import { solvePosition } from "../lib/backend/questions.js";
import { h, put, range } from "../lib/dom.js";
import { list, percent, t } from "../lib/text.js";
import { guarded } from "../widgets/buttons.js";
import { checkbox, field, playerCount, checkboxField } from "../widgets/fields.js";
import { messageOf } from "../widgets/messages.js";

/** Above any total that play can reach. */
const MAX_TOTAL = 9999;

/**
 * @param {number} seat
 * @param {number[]} cards
 */
function seatFields(seat, cards) {
  const boxes = cards.map(() => checkbox(true));
  const total = h("input", { type: "number", min: 0, max: MAX_TOTAL, value: 0, inputmode: "numeric" });
  const legend = h("legend", {}, seat ? t("lab-opponent", { number: seat }) : t("your-cards"));
  const hand = cards.map((card, place) => checkboxField(String(card), boxes[place]));
  return {
    element: h(
      "fieldset",
      { class: "stack" },
      legend,
      h("div", { class: "deck" }, hand),
      field(t("column-total"), total),
    ),
    hand: () => cards.filter((_, place) => boxes[place].checked),
    total: () => Number(total.value),
  };
}

/** @param {SolvedPosition} solved */
function solution({ method, value, moves }) {
  const isExact = method === "exact";
  const best = [...moves].sort((one, other) => other.probability - one.probability || other.share - one.share);
  const headings = [t("column-pair"), t("column-play"), t("column-share")].map((text) =>
    h("th", { scope: "col" }, text),
  );
  const rows = best.map(({ cards, probability, share }) => {
    const cells = [probability, share].map((part) => h("td", {}, percent(part)));
    return h("tr", {}, h("th", { scope: "row" }, list(cards)), cells);
  });
  const share = isExact ? percent(value) : t("solve-about", { value: percent(value) });
  return [
    h("p", {}, h("b", {}, t("solve-value", { value: share })), " ", isExact ? t("solve-exact") : t("lab-estimated")),
    h("p", { class: "aside" }, t("solve-play"), " ", t("solve-share")),
    h("table", {}, h("thead", {}, h("tr", {}, headings)), h("tbody", {}, rows)),
  ];
}

export class LabPosition {
  /** @type {Rules | undefined} */
  #rules;
  /** @type {ReturnType<typeof seatFields>[]} */
  #seats = [];
  #solving = new AbortController();
  #players = playerCount(2);
  #hands = h("div", { class: "trends" });
  #answer = h("div", { class: "stack solution", "aria-live": "polite" });
  element = h(
    "form",
    { class: "panel stack", onsubmit: guarded(() => void this.#solve()), oninput: () => this.#forget() },
    h("h2", {}, t("lab-position")),
    h("p", { class: "aside" }, t("lab-position-about")),
    field(t("players"), this.#players),
    this.#hands,
    h("button", { class: "primary" }, t("lab-solve")),
    this.#answer,
  );

  constructor() {
    this.#players.addEventListener("change", () => this.#drawSeats());
  }

  /** @param {Rules | undefined} rules None if they cannot be played. */
  use(rules) {
    // With the same deck, the position stays, to be solved again under the new rules.
    if (rules && rules.cards.join() !== this.#rules?.cards.join()) this.#seats = [];
    this.#rules = rules ?? this.#rules;
    this.element.hidden = !rules;
    this.#forget();
    this.#drawSeats();
  }

  #drawSeats() {
    const cards = this.#rules?.cards ?? [];
    this.#seats = range(Number(this.#players.value)).map((seat) => this.#seats[seat] ?? seatFields(seat, cards));
    const elements = this.#seats.map((seat) => seat.element);
    put(this.#hands, elements);
  }

  #forget() {
    this.#solving.abort();
    this.#solving = new AbortController();
    put(this.#answer);
  }

  async #solve() {
    if (!this.#rules) return;
    this.#forget();
    const { signal } = this.#solving;
    const hands = this.#seats.map((seat) => seat.hand());
    const scores = this.#seats.map((seat) => seat.total());
    put(this.#answer, h("p", {}, t("thinking")));
    const shown = await solvePosition({ rules: this.#rules, hands, scores }, signal).then(solution, (error) =>
      h("p", { class: "problem" }, messageOf(error)),
    );
    if (!signal.aborted) put(this.#answer, shown);
  }
}
