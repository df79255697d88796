// The finished games that this device remembers.

import { amend, recall, watch } from "./keep.js";

/**
 * @typedef {object} Finished
 * @property {string} id
 * @property {number} time Milliseconds since 1970.
 * @property {number | null} seat This player's, or null where one device was passed around.
 * @property {RecordFile} record
 */

/** A browser stores about 5 MB for a site, and a long race takes 3 KB. */
export const MAX_GAMES = 500;

/** A room still shows its last game, which must not bring a deleted one back. */
const MAX_DELETED = 100;

/** @returns {Finished[]} The latest first. */
export function finishedGames() {
  return recall("games") ?? [];
}

/** @param {() => void} listener */
export function watchFinished(listener) {
  watch("games", listener);
}

/**
 * @param {Ending} ending
 * @param {number | null} seat
 */
export function noteFinished({ game_id: id, record }, seat) {
  if (recall("deleted-games")?.includes(id)) return;
  amend("games", (/** @type {Finished[] | null} */ kept) => {
    const games = kept ?? [];
    const known = games.find((game) => game.id === id);
    // A name may have been corrected since.
    if (known) known.record = record;
    else games.unshift({ id, time: Date.now(), seat, record });
    return games.slice(0, MAX_GAMES);
  });
}

/** @param {string} id */
export function deleteFinished(id) {
  amend("games", (/** @type {Finished[] | null} */ games) => games?.filter((game) => game.id !== id) ?? null);
  amend("deleted-games", (/** @type {string[] | null} */ ids) => [id, ...(ids ?? [])].slice(0, MAX_DELETED));
}
