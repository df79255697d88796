// The lab's figures, in random or in good play: rough at once, and sharper as they come.

import { balance, goodPlay } from "../lib/backend/questions.js";
import { h, put } from "../lib/dom.js";
import { differences, MEASURES, SIZES, splitsInVain } from "../lib/lab-measures.js";
import { list, t } from "../lib/text.js";
import { field, select } from "../widgets/fields.js";
import { messageOf } from "../widgets/messages.js";
import { trend, trendLegend } from "../widgets/trend.js";

/** @typedef {import("../lib/lab-measures.js").Play} Play */
/** @typedef {import("../lib/lab-measures.js").TableFigures} TableFigures */

/** @typedef {{figures: TableFigures, level: number}[]} Found By table size. `level` is a place in SHARPNESS. */

/** @type {Sharpness[]} */
const SHARPNESS = ["rough", "fair", "sharp"];

/** How many sets of rules keep their figures, so that undoing an edit costs nothing. */
const REMEMBERED = 50;

/** @param {ReturnType<typeof differences>[number]} difference */
function sentence({ word, more, less }) {
  const what = t(`differs-${word}`);
  if (!more.length && !less.length) return t("lab-no-difference", { what });
  if (!less.length) return t("lab-higher", { what, more: list(more) });
  if (!more.length) return t("lab-lower", { what, less: list(less) });
  return t("lab-higher-and-lower", { what, more: list(more), less: list(less) });
}

export class LabFigures {
  /** @type {Map<string, Found>} */
  #found = new Map();
  #standard;
  /** @type {Record<Play, Found>} */
  #standardFound = { random: [], good: [] };
  #switch;
  #about = h("p");
  #summary = h("ul", { class: "differences" });
  #caveat = h("p", { class: "hint" });
  #progress = h("progress", { max: SHARPNESS.length * SIZES.length, "aria-label": t("lab-working") });
  #status = h("p", { class: "aside measuring", role: "status" });
  #trends = h("div", { class: "trends" });
  #meanings = h("p", { class: "aside" });

  /**
   * @param {Rules} standard
   * @param {string | null} play
   * @param {() => void} onSwitch
   */
  constructor(standard, play, onSwitch) {
    this.#standard = standard;
    const plays = ["random", "good"].map((name) => /** @type {[string, string]} */ ([name, t(`lab-play-${name}`)]));
    this.#switch = select(plays, play ?? "random");
    this.#switch.addEventListener("change", onSwitch);
    const above = [field(t("lab-who-plays"), this.#switch), this.#about, this.#summary, this.#caveat, trendLegend()];
    this.element = h("div", { class: "stack" }, above, this.#progress, this.#status, this.#trends, this.#meanings);
  }

  get play() {
    return /** @type {Play} */ (this.#switch.value);
  }

  /** @param {Rules} rules */
  #foundFor(rules) {
    if (JSON.stringify(rules) === JSON.stringify(this.#standard)) return this.#standardFound[this.play];
    const key = JSON.stringify([this.play, rules]);
    const found = this.#found.get(key) ?? [];
    this.#found.set(key, found);
    if (this.#found.size > REMEMBERED) this.#found.delete([...this.#found.keys()][0]);
    return found;
  }

  /**
   * Measures until the figures are sharp, or unwanted. Two players come first.
   * @param {Rules} rules
   * @param {AbortSignal} unwanted
   */
  async measure(rules, unwanted) {
    put(this.#caveat, splitsInVain(rules) && t("lab-split-for-two"));
    put(this.#status, t("lab-working"));
    this.#draw(rules);
    Object.assign(this.#progress, { hidden: false, value: 0 });
    /** @type {Map<number, unknown>} By table size. One that is refused does not keep the others from being measured. */
    const failures = new Map();
    for (const level of SHARPNESS.keys()) {
      for (const place of SIZES.keys()) {
        for (const measured of failures.has(place) ? [] : [rules, this.#standard]) {
          await this.#sharpen(measured, place, level, unwanted).catch((error) => failures.set(place, error));
          if (unwanted.aborted) return;
          this.#draw(rules);
        }
        this.#progress.value += 1;
      }
    }
    this.#progress.hidden = true;
    const [failure] = failures.values();
    put(this.#status, failure ? h("span", { class: "problem" }, messageOf(failure)) : t("lab-done"));
  }

  /**
   * @param {Rules} rules
   * @param {number} place Of the table size.
   * @param {number} level
   * @param {AbortSignal} unwanted
   */
  async #sharpen(rules, place, level, unwanted) {
    const found = this.#foundFor(rules);
    if (found[place]?.level >= level) return;
    const question = { rules, players: SIZES[place], sharpness: SHARPNESS[level] };
    const figures = await (this.play === "good" ? goodPlay : balance)(question, unwanted);
    found[place] = { figures, level: "method" in figures && figures.method === "exact" ? SHARPNESS.length : level };
  }

  /** For rules that cannot be played: the older figures would mislead. */
  clear() {
    this.#draw(null);
    this.#progress.hidden = true;
    put(this.#status);
    put(this.#caveat);
  }

  /** @param {Rules | null} rules */
  #draw(rules) {
    const { play } = this;
    const found = [rules ? this.#foundFor(rules) : [], this.#standardFound[play]];
    const [own, standard] = found.map((tables) => SIZES.map((_, place) => tables[place]?.figures));
    const trends = MEASURES[play].map(({ name, word, ...kind }) => {
      const [ownLine, standardLine] = [own, standard].map((tables) => tables.map((figures) => figures?.[name]));
      return trend({ ...kind, label: t(`measure-${word}`), sizes: SIZES, own: ownLine, standard: standardLine });
    });
    put(this.#trends, trends);
    put(this.#about, play === "good" ? t("lab-good") : t("lab-random"));
    put(this.#meanings, play === "good" ? t("lab-good-measures") : t("lab-measures"));

    const isCompared = rules && found[0] !== found[1] && own[0] && standard[0];
    const sentences = isCompared ? differences(play, rules, own, standard).map(sentence) : [];
    const items = sentences.map((text) => h("li", {}, text));
    put(this.#summary, items);
  }
}
