// The games that this browser has begun and can go on with, so that a new game hides none.

import { RoomClient } from "./backend/room.js";
import { isRunning } from "./game-state.js";
import * as kept from "./kept.js";

const MAX_GAMES = 20;

/** The codes of the rooms that may have one. Until the list is first written, that is any room that is known. */
export function unfinishedCodes() {
  const known = () => [kept.lastRoom.get() ?? [], kept.deviceRooms.get()].flat();
  return kept.unfinishedGames.get() ?? [...new Set(known())];
}

/**
 * Lists a room or strikes it off, by how it stands now.
 * @param {string} code
 * @param {SeenRoom | null} view Null if the room is gone.
 * @returns {view is SeenRoom} Whether it has a game to go on with.
 */
export function noteStanding(code, view) {
  const isUnfinished = Boolean(view && kept.identity(code).get() && isRunning(view) && view.rounds.length > 0);
  const codes = unfinishedCodes();
  if (isUnfinished !== codes.includes(code)) {
    kept.unfinishedGames.set(
      isUnfinished ? [code, ...codes].slice(0, MAX_GAMES) : codes.filter((each) => each !== code),
    );
  }
  return isUnfinished;
}

/** Asks each listed room, since its game may have ended without this browser. */
export async function unfinishedGames() {
  const games = [];
  for (const code of unfinishedCodes()) {
    // As a watcher: a token would tell the others that this player is back.
    const view = await new RoomClient(code).view();
    if (noteStanding(code, view)) games.push({ code, view });
  }
  return games;
}
