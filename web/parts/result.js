// The end of a room's game: who won, and the ways on.

import { reviewPathFromRoom } from "../lib/links.js";
import { dock, dockText } from "../widgets/dock.js";
import { downloadButton } from "../widgets/output.js";
import { focusIsLost, h, range, redraw } from "../lib/dom.js";
import { link } from "../lib/location.js";
import { list, t, whoWon } from "../lib/text.js";
import { button } from "../widgets/buttons.js";
import { announce } from "../widgets/messages.js";

/** @typedef {NonNullable<ReturnType<typeof import("../lib/game-state.js").settledState>["result"]>} ResultState */

/**
 * @typedef {object} Callbacks
 * @property {() => void} goOn
 * @property {() => Promise<void>} [playAgain]
 * @property {() => void} [leavePage] Without it, no link leads away, as a pupil's phone must stay with its class.
 */

export class Result {
  #on;
  element = dock("result");

  /** @param {Callbacks} on */
  constructor(on) {
    this.#on = on;
  }

  /**
   * @param {import("./game.js").Scene} scene
   * @param {ResultState} result
   */
  show({ room, game, shared }, { ending, isCheered, tally, mayRestart }) {
    const sentence = whoWon(ending.record, shared ? null : game.seat);
    if (!this.element.hasChildNodes()) {
      announce(sentence);
      if (isCheered) this.element.after(confetti());
    }
    redraw(this.element, [sentence, tally, mayRestart], () => {
      const { goOn, playAgain, leavePage } = this.#on;
      const onward =
        mayRestart && playAgain
          ? button(t("rematch"), playAgain, { class: "primary big", id: "start" })
          : button(t("go-on"), goOn, { class: "primary big", id: "go-on" });
      const address = link(reviewPathFromRoom(ending, room.code));
      const review = h("a", { class: "button", href: address, onclick: leavePage }, t("review-game"));
      const keepsake = leavePage && (ending.state.reviewable ? review : downloadButton(ending.record));
      return [dockText(h("h2", {}, sentence), tally && gamesWon(tally)), h("div", { class: "row centred" }, onward, keepsake)];
    });
    if (focusIsLost()) this.element.querySelector("button")?.focus({ preventScroll: true });
  }
}

function confetti() {
  const pieces = range(12).map(() => h("i"));
  return h("div", { class: "confetti", "aria-hidden": "true" }, pieces);
}

/** @param {{name: string, wins: number}[]} tally */
function gamesWon(tally) {
  const each = tally.map(({ name, wins }) => t("tally-entry", { name, wins }));
  return h("p", {}, t("tally", { wins: list(each) }));
}
