// At a big table most cards cancel, so the pages offer the rule that splits them instead.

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
