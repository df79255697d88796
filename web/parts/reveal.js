// The reveal: plays a round's steps on a board, with a caption. It can be skipped and replayed.

import { h, mayMove, put } from "../lib/dom.js";
import { t } from "../lib/text.js";
import { Board } from "./board.js";
import { announce, button, openDialog, passageList } from "./frame.js";

/** @typedef {{title: string, lines: string[], time: number, act: () => void}} Beat */

export class Reveal {
  board = new Board();
  #words = h("div", { class: "words" });
  #buttons = h("div", { class: "row" });
  caption = h("div", { class: "caption" }, this.#words, this.#buttons);
  element = h("div", { class: "felt" }, this.board.element, this.caption);
  /** Aborted to hurry the reveal that is playing to its end. */
  #hurry = new AbortController();
  #playing = Promise.resolve();

  constructor() {
    addEventListener("keydown", (event) => event.key === "Escape" && this.skip());
  }

  /** Resolves when the board shows the end of the reveal that was playing. */
  skip() {
    this.#hurry.abort();
    return this.#playing;
  }

  /**
   * Puts words in the caption, in place of a reveal's.
   * @param {string} title
   * @param {string[]} lines
   * @param {Child[]} buttons
   */
  say(title, lines = [], ...buttons) {
    this.#write(title, lines);
    put(this.#buttons, buttons);
  }

  /**
   * @param {string} title
   * @param {string[]} lines
   */
  #write(title, lines) {
    put(
      this.#words,
      h("b", {}, title),
      lines.map((line) => h("p", {}, line)),
    );
  }

  /**
   * @param {Explained} round
   * @param {number[]} [totals] Each seat's total before the round.
   */
  play(round, totals) {
    this.#playing = this.skip().then(async () => {
      this.#hurry = new AbortController();
      const { signal } = this.#hurry;
      this.element.scrollIntoView({ block: "nearest" });
      // A screen reader takes the whole story at its own pace.
      announce(round.passages.flatMap(({ title, lines }) => [`${title}.`, ...lines]).join(" "));
      this.say(
        "",
        [],
        button(t("skip"), () => this.skip(), { class: "small", id: "reveal-control" }),
      );
      for (const { title, lines, time, act } of this.#beats(round, totals, signal)) {
        this.element.classList.toggle("still", signal.aborted);
        act();
        this.#write(title, lines);
        await pause(time, signal);
      }
      this.#offerReplay(round, totals);
    });
    return this.#playing;
  }

  /**
   * Shows how a round ended, at once.
   * @param {Explained} round
   * @param {number[]} [totals]
   */
  rest(round, totals) {
    this.element.classList.add("still");
    for (const { act } of this.#beats(round, totals, AbortSignal.abort())) act();
    this.#offerReplay(round, totals);
  }

  /**
   * @param {Explained} round
   * @param {number[]} [totals]
   */
  #offerReplay(round, totals) {
    const replay = button(t("replay"), () => void this.play(round, totals), { class: "small", id: "reveal-control" });
    const why = button(t("why"), () => openDialog(t("why"), passageList(round.passages)), { class: "small" });
    this.say(
      round.points.length > 3 ? t("round-scored") : t("round-points", { points: round.points.join(" : ") }),
      [],
      replay,
      why,
    );
  }

  /**
   * @param {Explained} round
   * @param {number[] | undefined} totals
   * @param {AbortSignal} hurry
   * @returns {Beat[]}
   */
  #beats(round, totals, hurry) {
    const { board } = this;
    const slots = () => board.places.flatMap((place) => place.slots);
    const turn = (/** @type {boolean} */ down) => {
      for (const slot of slots()) slot.firstElementChild?.classList.toggle("down", down);
    };
    const [same, ...rest] = round.passages;
    const [division, score] = rest.length === 2 ? rest : [undefined, rest[0]];
    // The division's sentences follow its steps one for one.
    const steps = round.steps.filter(({ step }) => step !== "same" && step !== "forfeit");

    const layDown = () => {
      board.lay([]);
      board.lay(round.table);
      turn(true);
      for (const seat of round.table.keys()) board.setTotal(seat, totals?.[seat]);
    };
    const discard = () => {
      for (const [place, slot] of slots().entries()) slot.classList.toggle("out", round.worth.flat()[place] === 0);
    };
    const count = () => {
      for (const [seat, points] of round.points.entries()) {
        put(board.places[seat].gain, h("span", {}, `+${points}`));
        if (totals) void this.#countUp(seat, totals[seat], points, hurry);
      }
    };
    return [
      { title: t("reveal-ready"), lines: [], time: 450, act: layDown },
      { title: t("reveal-turn"), lines: [], time: 1100, act: () => turn(false) },
      { ...same, time: round.steps.some(({ step }) => step === "same") ? 1900 : 900, act: discard },
      ...(division?.lines ?? []).map((line, index) => ({
        title: division?.title ?? "",
        lines: [line],
        time: steps.length > 6 ? 1000 : 1500,
        act: () => this.#mark(round, steps[index]),
      })),
      { title: score.title, lines: score.lines.length > 3 ? [] : score.lines, time: 1500, act: count },
    ];
  }

  /**
   * @param {Explained} round
   * @param {Step | undefined} step
   */
  #mark(round, step) {
    if (step?.seat === undefined || step.card === undefined) return;
    const slot = this.board.places[step.seat].slots[round.table[step.seat].indexOf(step.card)];
    const label = (/** @type {string} */ kind, /** @type {string | number | undefined} */ text) => {
      slot.querySelector(`.${kind}`)?.remove();
      slot.append(h("span", { class: kind, "aria-hidden": "true" }, text));
    };
    slot.classList.add(step.step);
    if (step.step === "smallest") label("crown", "S");
    if (step.step === "protected") label("sum", t("safe"));
    if (step.step === "divided") label("sum", `${step.from} ÷ ${step.by} = ${step.to}`);
    if (step.step === "becomes_one") label("sum", `${step.card} → 1`);
    if (step.step === "divided" || step.step === "becomes_one") label("worth", step.to ?? 1);
  }

  /**
   * @param {number} seat
   * @param {number} from
   * @param {number} points
   * @param {AbortSignal} hurry
   */
  async #countUp(seat, from, points, hurry) {
    for (let counted = 0; counted < points && mayMove() && !hurry.aborted; counted++) {
      this.board.setTotal(seat, from + counted);
      await pause(700 / points, hurry);
    }
    this.board.setTotal(seat, from + points);
  }
}

/**
 * @param {number} milliseconds
 * @param {AbortSignal} hurry
 */
async function pause(milliseconds, hurry) {
  if (hurry.aborted) return;
  await new Promise((resolve) => {
    setTimeout(resolve, milliseconds);
    hurry.addEventListener("abort", resolve);
  });
}

/**
 * Each seat's total before round `index`, counted from 0.
 * @param {{points: number[]}[]} rounds
 * @param {number} index
 * @param {number} players
 */
export function totalsBefore(rounds, index, players) {
  return rounds
    .slice(0, index)
    .reduce((totals, { points }) => totals.map((total, seat) => total + points[seat]), Array(players).fill(0));
}
