// Who won a game.

import { h, range } from "../lib/dom.js";
import { list, t } from "../lib/text.js";

export function confetti() {
  const pieces = range(12).map(() => h("i"));
  return h("div", { class: "confetti", "aria-hidden": "true" }, pieces);
}

/**
 * The games that each player has won in a room.
 * @param {SeatView[]} seats
 */
export function tally(seats) {
  const each = seats.map(({ name, wins }) => t("tally-entry", { name, wins }));
  return h("p", {}, t("tally", { wins: list(each) }));
}
