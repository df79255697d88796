// Choosing a deck: a ready one, or card by card.

import { h, put, range } from "../lib/dom.js";
import { setup } from "../lib/setup.js";
import { t } from "../lib/text.js";
import { button, guarded } from "./buttons.js";
import { checkbox, checkboxField, field, select } from "./fields.js";

/** Cards up to this have a box each. A box for every higher one would fill three screens of a phone. */
const LOW_CARDS = 20;
const HIGHEST_CARD = 99;

export class DeckPicker {
  /** @type {Set<number>} */
  #cards = new Set();
  #ready = select(
    [
      ["", t("deck-own")],
      ...setup.times_tables.map(
        ({ number }) => /** @type {[number, string]} */ ([number, t("deck-times-table", { number })]),
      ),
    ],
    "",
  );
  #boxes = h("div", { class: "deck" });
  #count = h("p", { class: "aside", role: "status" });
  #higher = h("input", { inputmode: "numeric", autocomplete: "off", size: 3 });
  element = h(
    "fieldset",
    { class: "stack" },
    h("legend", {}, t("rules-cards")),
    field(t("deck-ready"), this.#ready),
    this.#boxes,
    h(
      "div",
      { class: "row joined" },
      field(t("deck-higher", { highest: HIGHEST_CARD }), this.#higher),
      button(t("deck-add"), () => this.#add()),
    ),
    this.#count,
  );

  constructor() {
    this.#ready.addEventListener("change", () => {
      const chosen = setup.times_tables.find(({ number }) => String(number) === this.#ready.value);
      if (chosen) this.cards = chosen.cards;
    });
    // The deck changes only once what was typed has been added.
    this.#higher.addEventListener("change", (event) => event.stopPropagation());
    const add = guarded(() => this.#add());
    // Enter would otherwise send the form that holds the picker.
    this.#higher.addEventListener("keydown", (event) => {
      if (event.key !== "Enter") return;
      event.preventDefault();
      void add(event);
    });
  }

  get cards() {
    return [...this.#cards].sort((one, other) => one - other);
  }

  set cards(cards) {
    this.#cards = new Set(cards);
    const low = range(LOW_CARDS).map((index) => index + 1);
    const shown = [...low, ...this.cards.filter((card) => card > LOW_CARDS)];
    put(
      this.#boxes,
      shown.map((card) => this.#box(card)),
    );
    this.#describe();
  }

  /** @param {number} card */
  #box(card) {
    const box = checkbox(this.#cards.has(card));
    box.addEventListener("change", () => {
      if (box.checked) this.#cards.add(card);
      else this.#cards.delete(card);
      this.#describe();
    });
    return checkboxField(String(card), box);
  }

  #add() {
    // NFKC reads the full-width digits of a Chinese keyboard.
    const typed = this.#higher.value.normalize("NFKC").split(/[\s,、]+/);
    const cards = typed.filter(Boolean).map(Number);
    const isCard = (/** @type {number} */ card) => Number.isInteger(card) && card >= 1 && card <= HIGHEST_CARD;
    if (!cards.length || !cards.every(isCard)) throw new Error(t("deck-not-a-card", { highest: HIGHEST_CARD }));
    this.cards = [...this.cards, ...cards];
    this.#higher.value = "";
    this.element.dispatchEvent(new Event("change", { bubbles: true }));
  }

  #describe() {
    const ready = setup.times_tables.find(({ cards }) => cards.join() === this.cards.join());
    this.#ready.value = String(ready?.number ?? "");
    this.#count.textContent = t("deck-count", { count: this.#cards.size });
  }
}
