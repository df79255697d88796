// The lab's figures: rough at once, and sharper as they come.

import { balance } from "../lib/backend/questions.js";
import { h, put } from "../lib/dom.js";
import { t } from "../lib/text.js";
import { messageOf } from "../widgets/messages.js";
import { trend, trendLegend } from "../widgets/trend.js";

const SIZES = [2, 3, 4, 5, 6];

/** @type {Sharpness[]} */
const SHARPNESS = ["rough", "fair", "sharp"];

/** How many sets of rules keep their figures, so that undoing an edit costs nothing. */
const REMEMBERED = 50;

/** @typedef {{balance: Balance, level: number}[]} Found By table size. `level` is a place in SHARPNESS. */

/** @returns {[keyof Balance, string][]} */
function measures() {
  return [
    ["ties", t("measure-ties")],
    ["blank_rounds", t("measure-blank")],
    ["rounds_with_division", t("measure-divisions")],
    ["best_pairing", t("measure-pairing")],
    ["cancelled", t("measure-cancelled")],
    ["comebacks", t("measure-comebacks")],
    ["settled_early", t("measure-settled")],
    ["rounds", t("measure-rounds")],
  ];
}

export class LabFigures {
  /** @type {Map<string, Found>} */
  #found = new Map();
  #standard;
  /** @type {Found} */
  #standardFound = [];
  #trends = h("div", { class: "trends" });
  #status = h("p", { class: "aside measuring", role: "status" });
  #caveat = h("p", { class: "hint" });
  element = h(
    "div",
    { class: "stack" },
    h("p", {}, t("lab-random")),
    this.#caveat,
    trendLegend(),
    this.#status,
    this.#trends,
    h("p", { class: "aside" }, t("lab-measures")),
  );

  /** @param {Rules} standard */
  constructor(standard) {
    this.#standard = standard;
  }

  /** @param {Rules} rules */
  #foundFor(rules) {
    const key = JSON.stringify(rules);
    if (key === JSON.stringify(this.#standard)) return this.#standardFound;
    const found = this.#found.get(key) ?? [];
    this.#found.set(key, found);
    if (this.#found.size > REMEMBERED) this.#found.delete([...this.#found.keys()][0]);
    return found;
  }

  /**
   * Measures until the figures are sharp, or unwanted.
   * @param {Rules} rules
   * @param {AbortSignal} unwanted
   */
  async measure(rules, unwanted) {
    const own = this.#foundFor(rules);
    // In a race the shared points bring the end nearer, and a forfeit can take one player's away.
    put(this.#caveat, rules.same === "split" && !rules.target && !rules.forfeit && t("lab-split-for-two"));
    this.#draw(own);
    try {
      for (const level of SHARPNESS.keys()) {
        put(this.#status, t("lab-working"));
        for (const measured of [rules, this.#standard]) {
          await this.#sharpen(measured, level, unwanted, () => this.#draw(own));
        }
      }
      put(this.#status, t("lab-done"));
    } catch (error) {
      if (!unwanted.aborted) put(this.#status, h("span", { class: "problem" }, messageOf(error)));
    }
  }

  /**
   * @param {Rules} rules
   * @param {number} level
   * @param {AbortSignal} unwanted
   * @param {() => void} onFound
   */
  async #sharpen(rules, level, unwanted, onFound) {
    const found = this.#foundFor(rules);
    for (const [place, players] of SIZES.entries()) {
      if (found[place]?.level >= level) continue;
      found[place] = { balance: await balance({ rules, players, sharpness: SHARPNESS[level] }, unwanted), level };
      if (!unwanted.aborted) onFound();
    }
  }

  /** For rules that cannot be played: the older figures would mislead. */
  clear() {
    this.#draw([]);
    put(this.#status);
    put(this.#caveat);
  }

  /** @param {Found} own */
  #draw(own) {
    const trends = measures().map(([name, label]) => {
      const line = (/** @type {Found} */ found) => SIZES.map((_, place) => found[place]?.balance[name]);
      const standard = line(this.#standardFound);
      return trend({ label, sizes: SIZES, own: line(own), standard, isCount: name === "rounds" });
    });
    put(this.#trends, trends);
  }
}
