// What this browser remembers. All tabs share it, so a page reads it afresh before each change, and watches it.
// Where storage is full or forbidden, values stay in this tab's history entry, which outlasts a reload.

import { here, realAddress } from "./address.js";

/** @type {Record<string, unknown>} */
const inTab = { ...history.state?.kept };

/** Called each time that something is kept in this tab alone. */
let onUnkept = () => {};

/** @param {() => void} listener */
export function whenStorageFails(listener) {
  onUnkept = listener;
  if (Object.values(inTab).some((value) => value !== null)) listener();
}

/**
 * Changes the address in place, without losing what the history entry keeps.
 * @param {string | URL} [address]
 */
export function setAddress(address) {
  try {
    history.replaceState({ kept: inTab }, "", address && realAddress(new URL(address, here())));
  } catch {
    // Safari allows only so many changes a minute. The next one makes up for this.
  }
}

/**
 * @param {string} key
 * @returns {any} Null if nothing is kept.
 */
export function recall(key) {
  if (key in inTab) return structuredClone(inTab[key]);
  try {
    return JSON.parse(localStorage.getItem(`dss.${key}`) ?? "null");
  } catch {
    return null;
  }
}

/**
 * @param {string} key
 * @param {unknown} value Null forgets it.
 * @returns {boolean} Whether it will outlast this page.
 */
export function keep(key, value) {
  try {
    if (value === null) localStorage.removeItem(`dss.${key}`);
    else localStorage.setItem(`dss.${key}`, JSON.stringify(value));
  } catch {
    inTab[key] = value;
    setAddress();
    if (value !== null) onUnkept();
    return false;
  }
  if (key in inTab) {
    delete inTab[key];
    setAddress();
  }
  return true;
}

/**
 * Changes what is kept now, which another tab may have changed since this page last looked.
 * @template T
 * @param {string} key
 * @param {(kept: T | null) => T | null} change
 */
export function amend(key, change) {
  const changed = change(recall(key));
  keep(key, changed);
  return changed;
}

/**
 * Calls back when another tab may have changed a key.
 * @param {string} key
 * @param {() => void} listener
 * @param {AbortSignal} [signal] Ends the watch.
 */
export function watch(key, listener, signal) {
  addEventListener("storage", (event) => [null, `dss.${key}`].includes(event.key) && listener(), { signal });
  // A page that the Back button restores has slept through those events.
  addEventListener("pageshow", (event) => event.persisted && listener(), { signal });
}
