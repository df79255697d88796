// Work it out: with the cards turned up, each player at this device gives their own points before the steps show.

import { h, put } from "../lib/dom.js";
import * as kept from "../lib/kept.js";
import { setup } from "../lib/setup.js";
import { t } from "../lib/text.js";
import { button } from "../widgets/buttons.js";
import { dock, dockText, showAboveDock } from "../widgets/dock.js";
import { announce, showToast, toastIfSlow } from "../widgets/messages.js";
import { NumberPad } from "../widgets/number-pad.js";
import { pause } from "../widgets/reveal.js";

/**
 * @typedef {object} Solver
 * @property {number} seat
 * @property {string} [name] Where several share the device.
 * @property {import("../lib/backend/room.js").RoomClient} room As that seat.
 */

const TRIES = 2;

/** How long a right answer's cheer and a last wrong one's comfort show, in milliseconds. */
const CHEER = 1100;
const COMFORT = 1800;

export class Sums {
  /** Aborted to end the asking. */
  #skipping = new AbortController();
  #reveal;
  #question = dockText();
  element = dock("sums");

  /** @param {import("../widgets/reveal.js").Reveal} reveal Its board shows the cards. */
  constructor(reveal) {
    this.#reveal = reveal;
  }

  skip() {
    this.#skipping.abort();
  }

  /**
   * @param {Solver[]} solvers
   * @param {{game: number, round: number}} which
   * @param {Pair[]} table
   * @returns {Promise<boolean>} Whether anyone was asked.
   */
  async ask(solvers, which, table) {
    if (!solvers.length) return false;
    const keptProgress = kept.sums(solvers[0].room.code);
    const last = keptProgress.get();
    const isResumed = last?.game === which.game && last.round === which.round;
    const progress = isResumed ? last : { ...which, done: /** @type {number[]} */ ([]), until: null };
    const waiting = solvers.filter(({ seat }) => !progress.done.includes(seat));
    if (!waiting.length) return false;

    this.#skipping = new AbortController();
    this.#reveal.turnUp(table);
    this.#reveal.element.classList.add("asking");
    for (const solver of waiting) {
      progress.until ??= Date.now() + 1000 * setup.sum_seconds;
      keptProgress.set(progress);
      await this.#askOne(solver, which, progress.until - Date.now());
      progress.done.push(solver.seat);
      progress.until = null;
      keptProgress.set(progress);
    }
    this.#reveal.element.classList.remove("asking");
    return true;
  }

  /**
   * @param {Solver} solver
   * @param {{game: number, round: number}} which
   * @param {number} milliseconds
   */
  async #askOne({ room, name }, which, milliseconds) {
    const { signal } = this.#skipping;
    if (signal.aborted || milliseconds <= 0) return;
    const over = new AbortController();
    signal.addEventListener("abort", () => over.abort(), { signal: over.signal });
    const showMe = button(t("sum-show-me"), () => over.abort(), { class: "small" });
    let [tries, isRight, isSending] = [0, false, false];

    const pad = new NumberPad(async (points) => {
      if (isSending) return;
      isSending = true;
      const judged = await toastIfSlow(room.answer({ ...which, points })).catch(showToast);
      isSending = false;
      if (!judged || over.signal.aborted) return;
      isRight = judged.right;
      if (isRight || ++tries === TRIES) return over.abort();
      this.#say(t("sum-try-again", { points }), judged.sentences);
    });
    const bar = h("div", { class: "time-bar" });
    put(
      this.element,
      this.#question,
      h("div", { class: "spread" }, h("div", { class: "time" }, bar), showMe),
      pad.element,
    );
    bar.animate({ width: [`${milliseconds / (10 * setup.sum_seconds)}%`, "0%"] }, { duration: milliseconds });
    this.#say(name ? t("sum-question-for", { name }) : t("sum-question"), []);
    pad.element.focus({ preventScroll: true });

    await pause(milliseconds, over.signal);
    over.abort();
    pad.destroy();
    if (isRight) await this.#conclude(t("sum-right"), "cheer", CHEER);
    else if (tries === TRIES) await this.#conclude(t("sum-watch"), "task", COMFORT);
    put(this.element);
  }

  /**
   * @param {string} title
   * @param {string[]} lines
   */
  #say(title, lines) {
    put(this.#question, h("p", { class: "question" }, h("b", {}, title), " ", lines.join(" ")));
    announce([title, ...lines].join(" "));
    showAboveDock(this.#reveal.element);
  }

  /**
   * @param {string} words
   * @param {string} look A class of the style sheet.
   * @param {number} milliseconds
   */
  async #conclude(words, look, milliseconds) {
    put(this.element, h("p", { class: look }, words));
    announce(words);
    await pause(milliseconds, this.#skipping.signal);
  }
}
