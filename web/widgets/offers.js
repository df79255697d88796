// Other rules that the pages offer: `split` where most cards cancel, and `plus` where games keep tying.

import { h } from "../lib/dom.js";
import { t } from "../lib/text.js";
import { button } from "./buttons.js";

const BIG_TABLE = 4;

/**
 * @param {number} players
 * @param {Same} [same] The rule in force.
 */
export function suitsSplit(players, same) {
  return players >= BIG_TABLE && same !== "split";
}

/** @param {() => unknown} onAccept */
export function splitOffer(onAccept) {
  return h("div", { class: "task stack" }, h("p", {}, t("split-offer")), button(t("split-accept"), onAccept));
}

/**
 * Its words and its button, which go in different parts of a dock.
 * @param {() => unknown} onAccept
 */
export function plusOffer(onAccept) {
  return {
    words: h("p", { class: "hint" }, t("plus-offer")),
    accept: button(t("plus-accept"), onAccept, { id: "plus" }),
  };
}
