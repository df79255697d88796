// Which of a room's games this page shows. A game's end stays until this player goes on, whatever the room does.

import * as kept from "../lib/kept.js";

export class Following {
  /** @type {{game: number, seat: number | null} | null} It is kept, so that a reload takes no ending away. */
  #place;
  /** The last game that this player has gone on from. */
  #left = 0;
  /** @type {import("../lib/game-state.js").Followed | null} Null shows the lobby. */
  game = null;
  /** What the ending was last asked for by, so that it is asked for again only after a rename. */
  #asked = "";
  #kept;
  #on;

  /**
   * @param {string} code
   * @param {{change: () => void, stopped: () => void, failure: (error: unknown) => void}} on
   */
  constructor(code, on) {
    this.#kept = kept.followedGame(code);
    this.#place = this.#kept.get();
    this.#on = on;
  }

  /** Whether it is not yet known what to show, because a game's end is being fetched. */
  get isLoading() {
    return this.#place !== null && this.game === null;
  }

  /**
   * @param {import("../lib/backend/room.js").RoomClient} room
   * @param {SeenRoom} view
   */
  update(room, view) {
    if (!this.#place && !view.lobby && view.game > this.#left) this.#place = { game: view.game, seat: null };
    const place = this.#place;
    if (!place) return;
    const names = view.seats.map(({ name }) => name);
    const isAtTable = view.game === place.game && !view.lobby;
    if (isAtTable && place.seat !== (view.seat ?? null)) {
      place.seat = view.seat ?? null;
      this.#kept.set(place.seat === null ? null : place);
    }
    if (isAtTable && !view.finished) this.game = { number: place.game, seat: place.seat, names, state: view };
    else if (!this.#asked || (isAtTable && this.#asked !== JSON.stringify(names))) {
      this.#asked = JSON.stringify(names);
      void this.#fetchEnding(room, place);
    }
  }

  /** Leaves the game on show. The next update finds the room's latest, or the lobby. */
  goOn() {
    this.#left = this.#place?.game ?? this.#left;
    this.#place = null;
    this.#asked = "";
    this.game = null;
    this.forget();
  }

  /** For a player who goes to another page: their next visit starts from what the room is doing then. */
  forget() {
    this.#kept.set(null);
  }

  /**
   * The views may have skipped the game's last moment, so its end is asked for by itself.
   * @param {import("../lib/backend/room.js").RoomClient} room
   * @param {{game: number, seat: number | null}} place
   */
  async #fetchEnding(room, place) {
    let ending;
    try {
      ending = await room.ending(place.game);
    } catch (error) {
      // The next view tries again.
      this.#asked = "";
      return this.#on.failure(error);
    }
    if (place !== this.#place) return;
    if (ending?.state.finished) {
      const names = ending.record.players.map(({ name }) => name);
      this.game = { number: place.game, seat: place.seat, names, state: ending.state, ending };
    } else {
      if (ending && this.game) this.#on.stopped();
      this.goOn();
    }
    this.#on.change();
  }
}
