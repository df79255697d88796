// What the pages ask outside a room. They hold no copy of the rules.

import { insist } from "./http.js";

/**
 * @param {GivenRules} rules
 * @returns {Promise<RuleCard>}
 */
export function ruleCard(rules) {
  return insist({ path: "page/rules", body: /** @satisfies {RulesQuestion} */ ({ rules }) });
}

/**
 * @param {string} text
 * @returns {Promise<Rules>}
 */
export function rulesInFile(text) {
  return insist({ path: "page/rules-file", body: /** @satisfies {RulesFileQuestion} */ ({ text }) });
}

/**
 * How many rounds a score sheet needs rows for.
 * @param {GivenRules} rules
 * @param {number} players
 * @returns {Promise<number>}
 */
export function sheetRows(rules, players) {
  return insist({ path: "page/sheet", body: /** @satisfies {SheetQuestion} */ ({ rules, players }) });
}

/**
 * @param {GivenRules} rules
 * @param {Pair[]} table
 * @param {string[]} names
 * @returns {Promise<Explained>}
 */
export function explain(rules, table, names) {
  return insist({ path: "page/round", body: /** @satisfies {RoundQuestion} */ ({ rules, table, names }) });
}

/**
 * @param {RecordFile} record
 * @returns {Promise<GameState>}
 */
export function replay(record) {
  return insist({ path: "page/replay", body: record });
}

/**
 * @param {RecordFile} record
 * @returns {Promise<ToldReview>}
 */
export function review(record) {
  return insist({ path: "page/review", body: record });
}

/**
 * @param {string} id
 * @returns {Promise<RecordFile>}
 */
export function finishedGame(id) {
  return insist({ path: `api/games/${id}` });
}

/** @typedef {{seed: string, number: number}} PuzzleId */

/** @param {PuzzleId} id */
function puzzlePath({ seed, number }) {
  return `page/puzzles/${encodeURIComponent(seed)}/${number}`;
}

/**
 * @param {PuzzleId} id
 * @returns {Promise<SetPuzzle>}
 */
export function puzzle(id) {
  return insist({ path: puzzlePath(id) });
}

/**
 * @param {PuzzleId} id
 * @param {Attempt} attempt
 * @returns {Promise<Marked>}
 */
export function markPuzzle(id, attempt) {
  return insist({ path: puzzlePath(id), body: attempt });
}

/**
 * A POST, since a link that gives a seat back holds a token, which no URL may carry to the server.
 * @param {string} url
 * @returns {Promise<QrDrawing>}
 */
export function qrDrawing(url) {
  return insist({ path: "page/qr", body: /** @satisfies {QrQuestion} */ ({ url }) });
}
