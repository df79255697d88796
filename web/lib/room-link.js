// A live link to one room. A dead socket can look open, so silence counts as a break, and waking resyncs.

import { refusedWith, request } from "./api.js";
import { root } from "./place.js";

/** The server's heartbeat comes every five seconds. */
const SILENCE = 12_000;

export class RoomLink {
  /** @type {WebSocket | undefined} */
  #socket;
  #timer = 0;
  #failures = 0;
  #closed = new AbortController();
  #listener;

  /**
   * @param {string} code
   * @param {string | undefined} token
   * @param {{
   *   onView: (view: View) => void,
   *   onPresence: (presence: Presence) => void,
   *   onOnline: (online: boolean) => void,
   *   onRefused: (refusal: unknown) => void,
   * }} listener `onRefused` means that the room or the token is gone; the link is then closed.
   */
  constructor(code, token, listener) {
    this.code = code;
    this.token = token;
    this.#listener = listener;
    const wake = () => document.hidden || this.#connect();
    for (const event of ["online", "visibilitychange"]) addEventListener(event, wake, { signal: this.#closed.signal });
    addEventListener("pageshow", (event) => event.persisted && wake(), { signal: this.#closed.signal });
    this.#connect();
  }

  /**
   * @param {string} method
   * @param {string} path Below the room's own.
   * @param {unknown} [body]
   */
  ask(method, path, body) {
    return request(method, `api/rooms/${this.code}${path}`, body, this.token);
  }

  close() {
    this.#closed.abort();
    this.#hangUp();
  }

  #hangUp() {
    clearTimeout(this.#timer);
    if (this.#socket) this.#socket.onmessage = this.#socket.onclose = null;
    this.#socket?.close();
    this.#socket = undefined;
  }

  #connect() {
    this.#hangUp();
    if (this.#closed.signal.aborted) return;
    const socket = new WebSocket(new URL(`api/rooms/${this.code}/events`, root).href.replace(/^http/, "ws"));
    this.#socket = socket;
    const expectWord = () => {
      clearTimeout(this.#timer);
      this.#timer = setTimeout(() => this.#recover(), SILENCE);
    };
    expectWord();
    socket.onopen = () => socket.send(JSON.stringify({ token: this.token }));
    socket.onclose = () => this.#recover();
    socket.onmessage = (event) => {
      const message = JSON.parse(event.data);
      expectWord();
      if (message.type === "presence") this.#listener.onPresence(message);
      if (message.type !== "view") return;
      this.#failures = 0;
      this.#listener.onOnline(true);
      this.#listener.onView(message);
    };
  }

  /** A plain request tells why the socket broke, and keeps the game going where sockets are blocked. */
  async #recover() {
    this.#hangUp();
    try {
      const view = await this.ask("GET", "");
      // A newer socket may have sent a newer view meanwhile.
      if (this.#socket || this.#closed.signal.aborted) return;
      this.#listener.onOnline(true);
      this.#listener.onView(view);
    } catch (error) {
      if (this.#socket || this.#closed.signal.aborted) return;
      if (refusedWith(error, 401, 404) || (refusedWith(error, 429) && this.#failures > 2)) {
        this.close();
        return this.#listener.onRefused(error);
      }
      this.#listener.onOnline(false);
    }
    this.#timer = setTimeout(() => this.#connect(), Math.min(2000, 200 * 2 ** this.#failures++));
  }
}
