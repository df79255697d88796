// A live link to a room or a class. A dead socket can look open, so silence counts as a break, and waking resyncs.

import { root } from "../address.js";
import { dropDeadConnections } from "./http.js";
import { refusedWith } from "./refusal.js";

/** The server's heartbeat comes every five seconds. */
const SILENCE = 11_000;

/** For a new socket's first word, and for a plain request in its place. */
const TIMEOUT = 4000;

/** @template {{type: "view"}} View */
export class LiveLink {
  /** @type {WebSocket | undefined} */
  #socket;
  #timer = 0;
  #failures = 0;
  #closed = new AbortController();
  #source;
  #listener;

  /**
   * @param {Source<View>} source
   * @param {Listener<View>} listener
   */
  constructor(source, listener) {
    this.#source = source;
    this.#listener = listener;
    const { signal } = this.#closed;
    const wake = () => {
      if (document.hidden) return;
      void dropDeadConnections();
      this.#connect();
    };
    for (const event of ["online", "visibilitychange"]) addEventListener(event, wake, { signal });
    // A socket does not notice by itself that the Wi-Fi has gone.
    addEventListener("offline", () => this.#recover(), { signal });
    addEventListener("pageshow", (event) => event.persisted && wake(), { signal });
    this.#connect();
  }

  /** Gets the present view, even if it has not changed. A plain request's answer could arrive out of turn. */
  refresh() {
    this.#connect();
  }

  close() {
    this.#closed.abort();
    this.#hangUp();
  }

  #hangUp() {
    clearTimeout(this.#timer);
    if (!this.#socket) return;
    this.#socket.onmessage = null;
    this.#socket.onclose = null;
    this.#socket.close();
    this.#socket = undefined;
  }

  #connect() {
    this.#hangUp();
    if (this.#closed.signal.aborted) return;
    const address = new URL(this.#source.events, root).href.replace(/^http/, "ws");
    try {
      this.#socket = new WebSocket(address);
    } catch {
      // An older Safari throws where a page's policy seems to forbid the socket.
      return void this.#recover();
    }
    const socket = this.#socket;
    socket.onopen = () => socket.send(JSON.stringify({ token: this.#source.token }));
    socket.onclose = () => this.#recover();
    socket.onmessage = (event) => this.#hear(JSON.parse(event.data));
    this.#expectWord(TIMEOUT);
  }

  /** @param {View | Presence} message */
  #hear(message) {
    this.#expectWord(SILENCE);
    if (message.type === "presence") this.#listener.onPresence?.(message);
    if (message.type !== "view") return;
    this.#failures = 0;
    this.#listener.onOnline?.(true);
    this.#listener.onView(message);
  }

  /** @param {number} milliseconds */
  #expectWord(milliseconds) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#recover(dropDeadConnections()), milliseconds);
  }

  /**
   * A plain request tells why the socket broke, and keeps the game going where sockets are blocked.
   * @param {Promise<unknown>} [cleared] Settles once no dead connection is left for that request to take.
   */
  async #recover(cleared) {
    this.#hangUp();
    await cleared;
    // A newer socket may have sent a newer view meanwhile.
    const isStale = () => this.#socket || this.#closed.signal.aborted;
    try {
      const view = await this.#source.fetchView(TIMEOUT);
      if (isStale()) return;
      this.#listener.onOnline?.(true);
      this.#listener.onView(view);
    } catch (error) {
      if (isStale()) return;
      if (refusedWith(error, "unauthorized", "not_found") || (refusedWith(error, "too_many") && this.#failures > 2)) {
        this.close();
        return this.#listener.onRefused(error);
      }
      this.#listener.onOnline?.(false);
    }
    this.#timer = setTimeout(() => this.#connect(), Math.min(2000, 200 * 2 ** this.#failures++));
  }
}
