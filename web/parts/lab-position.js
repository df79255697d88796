// A position to set up in the lab, and its best play.

import { solvePosition } from "../lib/backend/questions.js";
import { h, put, range } from "../lib/dom.js";
import { list, percent, t } from "../lib/text.js";
import { guarded } from "../widgets/buttons.js";
import { checkbox, checkboxField, field, numberInput, playerCount, select } from "../widgets/fields.js";
import { messageOf } from "../widgets/messages.js";
import { RoundsEntry } from "../widgets/rounds-entry.js";

/** @param {number} seat */
function nameOf(seat) {
  return seat ? t("lab-opponent", { number: seat }) : t("you");
}

/**
 * @param {number} seat
 * @param {number[]} cards
 */
function seatFields(seat, cards) {
  const boxes = cards.map(() => checkbox(true));
  const total = numberInput(4, { value: 0 });
  const legend = h("legend", {}, seat ? nameOf(seat) : t("your-cards"));
  const hand = cards.map((card, place) => checkboxField(String(card), boxes[place]));
  const parts = [legend, h("div", { class: "deck" }, hand), field(t("column-total"), total)];
  return {
    element: h("fieldset", { class: "stack" }, parts),
    hand: () => cards.filter((_, place) => boxes[place].checked),
    total: () => Number(total.value),
  };
}

/** @param {Assumption} assumption */
function inWords(assumption) {
  return t(`assumes-${assumption.replaceAll("_", "-")}`);
}

/** @param {SolvedPosition} solved */
function solution({ method, value, moves, hands, scores, assumes }) {
  const isExact = method === "exact";
  const best = [...moves].sort((one, other) => other.probability - one.probability || other.share - one.share);
  const headings = [t("column-pair"), t("column-play"), t("column-share")].map((text) =>
    h("th", { scope: "col" }, text),
  );
  const rows = best.map(({ cards, probability, share }) => {
    const cells = [probability, share].map((part) => h("td", {}, percent(part)));
    return h("tr", {}, h("th", { scope: "row" }, list(cards)), cells);
  });
  const seats = hands.map((hand, seat) =>
    t("lab-seat", { name: nameOf(seat), cards: list(hand), score: scores[seat] }),
  );
  const share = percent(value);
  const verdict = isExact ? t("solve-value", { value: share }) : t("solve-value-estimated", { value: share });
  return [
    h(
      "ul",
      {},
      seats.map((words) => h("li", {}, words)),
    ),
    h("p", {}, h("b", {}, verdict), " ", isExact ? t("solve-exact") : t("lab-estimated")),
    assumes.map((assumption) => h("p", { class: "hint" }, inWords(assumption))),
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
  #way = select(
    [
      ["hands", t("lab-by-hands")],
      ["rounds", t("lab-by-rounds")],
    ],
    "hands",
  );
  #rounds = new RoundsEntry(() => this.#forget());
  /** @type {HTMLInputElement[]} By seat: the totals before the rounds. */
  #starts = [];
  #given = h("div", { class: "stack" });
  #answer = h("div", { class: "stack solution", "aria-live": "polite" });
  element = h(
    "form",
    { class: "panel stack", onsubmit: guarded(() => void this.#solve()), oninput: () => this.#forget() },
    h("h2", {}, t("lab-position")),
    h("div", { class: "ways" }, field(t("players"), this.#players), field(t("lab-given-by"), this.#way)),
    this.#given,
    h("button", { class: "primary" }, t("lab-solve")),
    this.#answer,
  );

  constructor() {
    for (const choice of [this.#players, this.#way]) choice.addEventListener("change", () => this.#draw());
  }

  /** @param {Rules | undefined} rules None if they cannot be played. */
  use(rules) {
    // With the same deck, the position stays, to be solved again under the new rules.
    if (rules && rules.cards.join() !== this.#rules?.cards.join()) this.#seats = [];
    this.#rules = rules ?? this.#rules;
    this.element.hidden = !rules;
    this.#forget();
    this.#draw();
  }

  #draw() {
    const rules = this.#rules;
    if (!rules) return;
    const names = range(Number(this.#players.value)).map(nameOf);
    this.#seats = names.map((_, seat) => this.#seats[seat] ?? seatFields(seat, rules.cards));
    this.#starts = names.map((_, seat) => this.#starts[seat] ?? numberInput(4, { value: 0 }));
    this.#rounds.show(rules, names);
    if (this.#way.value === "hands") {
      const seats = this.#seats.map((seat) => seat.element);
      return put(
        this.#given,
        h("p", { class: "aside" }, t("lab-position-about")),
        h("div", { class: "trends" }, seats),
      );
    }
    const starts = h(
      "div",
      { class: "answers" },
      names.map((name, seat) => field(name, this.#starts[seat])),
    );
    put(this.#given, h("fieldset", {}, h("legend", {}, t("lab-totals-before")), starts), this.#rounds.element);
  }

  /** @returns {Omit<PositionQuestion, "rules">} */
  #read() {
    if (this.#way.value === "hands") {
      return {
        hands: this.#seats.map((seat) => seat.hand()),
        scores: this.#seats.map((seat) => seat.total()),
        after: [],
      };
    }
    return { hands: [], scores: this.#starts.map((box) => Number(box.value)), after: this.#rounds.tables };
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
    if (this.#way.value === "rounds" && this.#rounds.isHalfway) {
      return put(this.#answer, h("p", { class: "problem" }, t("lab-round-open")));
    }
    put(this.#answer, h("p", {}, t("thinking")));
    const shown = await solvePosition({ rules: this.#rules, ...this.#read() }, signal).then(solution, (error) =>
      h("p", { class: "problem" }, messageOf(error)),
    );
    if (!signal.aborted) put(this.#answer, shown);
  }
}
