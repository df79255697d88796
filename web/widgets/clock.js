// The turn timer. While it runs, it keeps the screen awake where the browser allows that.

import { h, redraw } from "../lib/dom.js";
import { t } from "../lib/text.js";

/** From this many seconds down, it looks urgent. */
export const URGENT = 5;

export class Clock {
  /** @type {number | null} By this device's own clock, which may be wrong about the time of day. */
  #deadline = null;
  #turn = 0;
  /** @type {Promise<WakeLockSentinel | undefined> | undefined} */
  #awake;
  #ticker;
  #onTick;
  element = h("span", { class: "clock", role: "timer", hidden: true });

  /** @param {(seconds: number) => void} onTick Called several times a second while it runs. */
  constructor(onTick) {
    this.#onTick = onTick;
    this.#ticker = setInterval(() => this.#tick(), 250);
  }

  destroy() {
    clearInterval(this.#ticker);
    this.set(null, 0);
  }

  /**
   * @param {number | null} milliseconds Until it runs out, or null for no timer.
   * @param {number} turn A whole turn, in seconds. Any time beyond that is for a reveal, and is not shown.
   */
  set(milliseconds, turn) {
    this.#deadline = milliseconds === null ? null : Date.now() + milliseconds;
    this.#turn = turn;
    this.#draw();
  }

  /** @returns {number | null} */
  get seconds() {
    if (this.#deadline === null) return null;
    return Math.min(this.#turn, Math.max(0, Math.ceil((this.#deadline - Date.now()) / 1000)));
  }

  #tick() {
    this.#draw();
    if (this.seconds !== null) this.#onTick(this.seconds);
  }

  #draw() {
    const { seconds } = this;
    this.element.hidden = seconds === null;
    this.element.classList.toggle("urgent", seconds !== null && seconds <= URGENT);
    redraw(this.element, seconds, () => seconds !== null && t("seconds-left", { count: seconds }));
    this.#stayAwake(seconds !== null && !document.hidden);
  }

  /**
   * A browser ends the lock when the page is hidden, so it is asked for again on each return.
   * @param {boolean} wanted
   */
  #stayAwake(wanted) {
    if (wanted) {
      this.#awake ??= navigator.wakeLock?.request("screen").catch(() => undefined);
    } else {
      void this.#awake?.then((lock) => lock?.release());
      this.#awake = undefined;
    }
  }
}
