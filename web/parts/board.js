// The table: each seat's name, total, two card places and remaining cards.

import { h, put, range, redraw } from "../lib/dom.js";
import { list, t } from "../lib/text.js";
import { card, nameTag } from "./card.js";

/**
 * @typedef {object} Seats
 * @property {string[]} names
 * @property {number[]} [scores]
 * @property {{deck: number[], hands: number[][]}} [cards]
 * @property {string[]} [notes] A word under each name, such as "Thinking".
 * @property {number[]} [winners]
 * @property {number | null} [own] The seat of whoever is looking.
 */

class Place {
  head = h("div", { class: "seat-head" });
  total = h("b", { class: "total" });
  note = h("div", { class: "note" });
  slots = range(2).map(() => h("div", { class: "slot" }));
  pair = h("div", { class: "pair" }, this.slots);
  gain = h("div", { class: "gain", "aria-hidden": "true" });
  left = h("div", { class: "left" });
  element = h(
    "li",
    { class: "seat" },
    h("div", { class: "spread" }, this.head, this.total),
    this.note,
    this.pair,
    this.left,
    this.gain,
  );
}

export class Board {
  /** @type {Place[]} */
  places = [];
  element = h("ul", { class: "board", "aria-label": t("the-table") });

  /** @param {Seats} seats */
  show({ names, scores, cards, notes, winners, own }) {
    redraw(this.element, names.length, () => {
      this.places = names.map(() => new Place());
      this.element.dataset.seats = String(names.length);
      return this.places.map((place) => place.element);
    });
    for (const [seat, place] of this.places.entries()) {
      place.element.className = `seat seat-${seat}`;
      place.element.classList.toggle("winner", winners?.includes(seat) ?? false);
      place.element.classList.toggle("own", seat === own);
      redraw(place.head, names[seat], () => nameTag(seat, names[seat]));
      this.setTotal(seat, scores?.[seat]);
      place.note.textContent = notes?.[seat] ?? "";
      place.note.hidden = !notes;
      const hand = cards?.hands[seat];
      redraw(place.left, [cards?.deck, hand], () => cards && hand && remaining(cards.deck, hand));
    }
  }

  /**
   * @param {number} seat
   * @param {number} [score]
   */
  setTotal(seat, score) {
    const { total } = this.places[seat];
    redraw(
      total,
      score ?? null,
      () => score !== undefined && [h("span", { class: "unseen" }, `${t("column-total")} `), score],
    );
  }

  /**
   * Puts a pair in front of each seat: face up, face down (`true`), or none.
   * @param {(Pair | boolean)[]} pairs
   */
  lay(pairs) {
    for (const [seat, place] of this.places.entries()) {
      const pair = pairs[seat] ?? false;
      redraw(place.pair, pair, () => {
        place.slots = range(2).map((side) =>
          h("div", { class: "slot" }, pair && card(seat, pair === true ? undefined : pair[side])),
        );
        put(place.gain);
        return [place.slots, Array.isArray(pair) && h("span", { class: "unseen" }, list(pair))];
      });
    }
  }
}

/**
 * @param {number[]} deck
 * @param {number[]} hand
 */
function remaining(deck, hand) {
  const chips = deck.map((value) =>
    h(
      "span",
      { class: hand.includes(value) ? "held" : "played", "aria-hidden": "true" },
      hand.includes(value) ? value : "",
    ),
  );
  return [h("span", { class: "unseen" }, `${t("cards-left")}: ${list(hand)}`), chips];
}
