// The finished games that this device remembers.

import * as kept from "./kept.js";

/** A browser stores about 5 MB for a site, and a long race takes 3 KB. */
export const MAX_GAMES = 500;

const MAX_DELETED = 100;

/**
 * @param {Ending} ending
 * @param {number | null} seat
 */
export function noteFinished({ game_id: id, record, state }, seat) {
  if (kept.deletedGames.get().includes(id)) return;
  kept.finishedGames.amend((games) => {
    const known = games.find((game) => game.id === id);
    // A name may have been corrected since.
    if (known) known.record = record;
    else games.unshift({ id, time: Date.now(), seat, record, tieBreakRound: state.tie_break_round ?? undefined });
    return games.slice(0, MAX_GAMES);
  });
}

/**
 * The game that this device finished before this one.
 * @param {string} id
 */
export function finishedBefore(id) {
  const games = kept.finishedGames.get();
  return games.find((_, place) => games[place - 1]?.id === id)?.record;
}

/** @param {string} id */
export function deleteFinished(id) {
  // First, so that another tab that shows the game does not list it again.
  kept.deletedGames.amend((ids) => [id, ...ids].slice(0, MAX_DELETED));
  kept.finishedGames.amend((games) => games.filter((game) => game.id !== id));
}

/**
 * This device's entry for a game, if the game was played here.
 * @param {RecordFile} record
 */
export function listedGame(record) {
  const essence = (/** @type {RecordFile} */ { players, rounds, scores }) =>
    JSON.stringify([players.map(({ name }) => name), rounds, scores]);
  return kept.finishedGames.get().find((game) => essence(game.record) === essence(record));
}
