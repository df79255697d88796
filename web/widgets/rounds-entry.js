// Tapping in the first rounds of a game, which stops short of its end.

import { h, put } from "../lib/dom.js";
import { handAfter, roundsInDeal } from "../lib/game-state.js";
import { roundTitle, t } from "../lib/text.js";
import { button } from "./buttons.js";
import { nameTag } from "./card.js";
import { chips, scrollingTable } from "./history.js";
import { tableEntry } from "./table-entry.js";

export class RoundsEntry {
  /** @type {Pair[][]} */
  tables = [];
  /** @type {number[][]} By seat, for the next round. */
  #tapped = [];
  /** The deck and the number of seats that the rounds are for. */
  #fits = "";
  #onChange;
  element = h("div", { class: "stack" });

  /** @param {() => void} onChange */
  constructor(onChange) {
    this.#onChange = onChange;
  }

  /** Whether cards have been tapped for a round that has not been added. */
  get isHalfway() {
    return this.#tapped.flat().length > 0;
  }

  /**
   * With the same deck and seats, the rounds stay.
   * @param {Rules} rules
   * @param {string[]} names
   */
  show(rules, names) {
    const fits = JSON.stringify([rules.cards, names.length]);
    if (fits !== this.#fits) [this.#fits, this.tables, this.#tapped] = [fits, [], []];
    const change = (/** @type {Pair[][]} */ tables, /** @type {number[][]} */ tapped) => {
      [this.tables, this.#tapped] = [tables, tapped];
      this.show(rules, names);
      this.#onChange();
    };
    const { seats, done } = tableEntry({
      names,
      hands: names.map((_, seat) => handAfter(rules, this.tables, seat)),
      tapped: this.#tapped,
      label: t("lab-add-round"),
      onTap: (tapped) => {
        this.#tapped = tapped;
        this.#onChange();
      },
      onDone: (table) => change([...this.tables, table], []),
    });
    const hasRoom = rules.target !== null || this.tables.length + 1 < roundsInDeal(rules);
    const undo = button(t("undo"), () => change(this.tables.slice(0, -1), []), { id: "undo" });
    put(
      this.element,
      this.tables.length > 0 && this.#list(names),
      hasRoom && [h("h3", {}, roundTitle(rules, this.tables.length + 1)), seats],
      h("div", { class: "row" }, hasRoom && done, this.tables.length > 0 && undo),
    );
  }

  /** @param {string[]} names */
  #list(names) {
    const head = [t("column-round"), ...names.map((name, seat) => nameTag(seat, name))];
    const rows = this.tables.map((table, index) => [index + 1, table.map((pair) => h("td", {}, chips(pair)))]);
    return scrollingTable(t("earlier-rounds"), head, rows);
  }
}
