// A live link to a room on this device. While it is open, it also plays the room's bots and keeps its timer.

import { request, watchRoom } from "./requests.js";

export class LiveLink {
  #closed = new AbortController();
  #timer = 0;
  #isThinking = false;
  /** Whether the room has changed since the bots began to think. */
  #hasNews = false;
  #room;
  #listener;

  /**
   * @param {Source<SeenRoom>} room
   * @param {Listener<SeenRoom>} listener
   */
  constructor(room, listener) {
    this.#room = room;
    this.#listener = listener;
    const follow = () => this.#follow().catch((error) => this.#fail(error));
    watchRoom(room.code, follow, this.#closed.signal);
    // Nobody could move while the page was closed, so the turn starts afresh.
    this.#post("restart-turn").then(follow, (error) => this.#fail(error));
  }

  close() {
    this.#closed.abort();
    clearTimeout(this.#timer);
  }

  /** @param {unknown} error */
  #fail(error) {
    if (this.#closed.signal.aborted) return;
    this.close();
    this.#listener.onRefused(error);
  }

  /**
   * @param {string} action
   * @param {unknown} [body]
   */
  #post(action, body) {
    return request({ method: "POST", path: `device/rooms/${this.#room.code}/${action}`, body });
  }

  async #follow() {
    const view = await this.#room.fetchView();
    if (this.#closed.signal.aborted) return;
    this.#listener.onView(view);
    clearTimeout(this.#timer);
    const wait = view.milliseconds_left;
    if (wait) this.#timer = setTimeout(() => this.#follow().catch((error) => this.#fail(error)), wait);
    if (!view.finished && view.game > 0) await this.#playWhatIsDue();
  }

  async #playWhatIsDue() {
    this.#hasNews = true;
    if (this.#isThinking) return;
    this.#isThinking = true;
    // A failure closes the link, so nothing is left waiting for this flag.
    while (this.#hasNews && !this.#closed.signal.aborted) {
      this.#hasNews = false;
      // A bot that fails would fail again, so its game goes on with a random pair.
      const think = (/** @type {boolean} */ at_random) => this.#post("think", { at_random });
      const chosen = await think(false).catch(() => think(true));
      if (chosen) await this.#post("chosen", chosen);
    }
    this.#isThinking = false;
  }
}
