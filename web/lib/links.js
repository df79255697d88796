// Links that hold what they share: a game, rules or a set of puzzles.

import { edition, isOnDevice } from "./address.js";
import { query } from "./location.js";
import { MAX_WORD, packGame, unpackGame } from "./packed-game.js";
import { setup } from "./setup.js";
import { t } from "./text.js";

/** A link to a file on this device would mean nothing to anyone else. */
export const canShareLinks = edition !== "file";

/**
 * Reads JSON that a link holds. A chat may have cut it short.
 * @param {string} text
 * @returns {any}
 */
function heldByLink(text) {
  if (text.length > setup.max_link) throw new Error(t("link-oversized"));
  try {
    return JSON.parse(text);
  } catch {
    throw new Error(t("link-damaged"));
  }
}

/** @returns {GivenRules | null} The rules that this page's address holds. */
export function rulesInAddress() {
  const text = query.get("rules");
  return text?.startsWith("{") ? heldByLink(text) : text;
}

/**
 * What `rulesInAddress` reads.
 * @param {GivenRules} rules
 */
export function rulesForAddress(rules) {
  return typeof rules === "string" ? rules : JSON.stringify(rules);
}

/**
 * The path of the review of a game that no server need have.
 * @param {RecordFile} record
 */
export function reviewPath(record) {
  return `review#g=${packGame(record)}`;
}

/**
 * The game that a review's address holds, yet to be checked. Release 1.1 wrote it as JSON.
 * @param {URLSearchParams} fragment
 * @returns {unknown} Undefined if it holds none.
 */
export function gameInFragment(fragment) {
  const [json, word] = [fragment.get("game"), fragment.get("g")];
  if (word === null) return json === null ? undefined : heldByLink(json);
  if (word.length > MAX_WORD) throw new Error(t("link-oversized"));
  try {
    return unpackGame(word.replace(/[^0-9A-Za-z].*/s, ""));
  } catch {
    throw new Error(t("link-damaged"));
  }
}

/**
 * The path of the review of a room's game, with a way back to the room. Offline, an id would open on no other device.
 * @param {Ending} ending
 * @param {string} code
 */
export function reviewPathFromRoom({ game_id, record }, code) {
  return isOnDevice ? `${reviewPath(record)}&from=${code}` : `g/${game_id}#from=${code}`;
}
