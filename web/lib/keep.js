// The one way in which the pages keep things. kept.js lists the things.
//
// A value lives in the browser's storage, which all tabs share, so it is read afresh for each use. Where storage is
// full or forbidden, it waits in this tab's history entry, which outlasts a reload, and moves in once there is room.

import { here, realAddress } from "./address.js";

/** @typedef {"full" | "blocked"} Trouble */

const PREFIX = "dss.";

/** @type {Record<string, unknown>} The values that storage has refused, by key. */
const waiting = { ...history.state?.kept };

/** @type {Record<string, string | null>} What storage held for each of those at the time. */
const replaces = { ...history.state?.replaces };

/** @type {Trouble | null} */
let trouble = null;
/** @type {(trouble: Trouble | null) => void} */
let onTrouble = () => {};

/** Firefox puts the request for lasting storage to its user, so it is made at most this often. */
const WEEK = 7 * 24 * 3600 * 1000;

/** @template T */
export class Kept {
  #key;
  #initial;
  #isWork;

  /**
   * @param {string} key
   * @param {T} initial Its value while nothing is kept.
   * @param {{isWork?: boolean}} options For someone's work, the browser is asked never to clear storage by itself.
   */
  constructor(key, initial, { isWork = false } = {}) {
    this.#key = key;
    this.#initial = initial;
    this.#isWork = isWork;
  }

  /** @returns {T} */
  get() {
    const value = isWaiting(this.#key) ? waiting[this.#key] : parse(stored(this.#key));
    return /** @type {T} */ (structuredClone(value ?? this.#initial));
  }

  /**
   * @param {T | null} value Null forgets it.
   * @returns {boolean} Whether it will outlast this page.
   */
  set(value) {
    delete waiting[this.#key];
    waiting[this.#key] = structuredClone(value);
    replaces[this.#key] = stored(this.#key);
    storeWhatWaits();
    if (this.#isWork && value !== null) askForLastingStorage();
    return !(this.#key in waiting);
  }

  /**
   * Changes what is kept now, which another tab may have changed since this page last looked.
   * @param {(value: T) => T} change
   */
  amend(change) {
    return this.set(change(this.get()));
  }

  /**
   * Calls back when another tab may have changed it.
   * @param {() => void} listener
   * @param {AbortSignal} [signal] Ends the watch.
   */
  watch(listener, signal) {
    addEventListener("storage", (event) => [null, PREFIX + this.#key].includes(event.key) && listener(), { signal });
    // A page that the Back button restores has slept through those events.
    addEventListener("pageshow", (event) => event.persisted && listener(), { signal });
  }
}

const lastAsked = new Kept("asked-to-last", 0);

function askForLastingStorage() {
  if (!navigator.storage?.persist || Math.abs(Date.now() - lastAsked.get()) < WEEK) return;
  lastAsked.set(Date.now());
  navigator.storage.persist().catch(console.warn);
}

/** @param {string} key */
function stored(key) {
  try {
    return localStorage.getItem(PREFIX + key);
  } catch {
    return null;
  }
}

/** @param {string | null} text */
function parse(text) {
  try {
    return JSON.parse(text ?? "null");
  } catch {
    return null;
  }
}

/**
 * A waiting value gives way to one that another tab has stored since.
 * @param {string} key
 */
function isWaiting(key) {
  return key in waiting && (!(key in replaces) || replaces[key] === stored(key));
}

function storeWhatWaits() {
  trouble = null;
  // The latest change goes first, since it may be a deletion that makes room for the others.
  for (const [key, value] of Object.entries(waiting).reverse()) {
    try {
      if (isWaiting(key) && value === null) localStorage.removeItem(PREFIX + key);
      else if (isWaiting(key)) localStorage.setItem(PREFIX + key, JSON.stringify(value));
      delete waiting[key];
      delete replaces[key];
    } catch (error) {
      const isFull = error instanceof DOMException && error.name === "QuotaExceededError";
      if (value !== null) trouble = isFull ? "full" : "blocked";
    }
  }
  if (Object.keys({ ...waiting, ...history.state?.kept }).length) setAddress();
  onTrouble(trouble);
}

/** @param {typeof onTrouble} listener Hears why something is kept in this tab alone, and null once nothing is. */
export function watchTrouble(listener) {
  onTrouble = listener;
  listener(trouble);
}

/**
 * Changes the address in place, without losing what the history entry keeps.
 * @param {string | URL} [address]
 */
export function setAddress(address) {
  try {
    history.replaceState({ kept: waiting, replaces }, "", address && realAddress(new URL(address, here())));
  } catch {
    // Safari allows only so many changes a minute. The next one makes up for this.
  }
}

storeWhatWaits();
// Another tab may have made room.
addEventListener("storage", storeWhatWaits);
