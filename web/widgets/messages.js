// Passing messages, for eyes and for screen readers.

import { h, put } from "../lib/dom.js";
import { t } from "../lib/text.js";

/** After this many milliseconds with no answer, a child would tap again. */
const SLOW = 1500;

const toast = h("div", { class: "toast", role: "alert" });
const announcer = h("div", { class: "unseen", "aria-live": "polite" });
document.body.append(toast, announcer);

/** @param {string} text Read out by screen readers. */
export function announce(text) {
  announcer.append(h("p", {}, text));
  while (announcer.children.length > 3) announcer.firstChild?.remove();
}

/** @param {unknown} news A sentence or an error. */
export function messageOf(news) {
  return news instanceof Error ? news.message : String(news);
}

/** @param {unknown} news A sentence or an error. */
export function showToast(news) {
  const note = h("p", {}, messageOf(news));
  // An open dialog covers the rest of the page.
  ([...document.querySelectorAll("dialog[open]")].pop() ?? document.body).append(toast);
  put(toast, note);
  setTimeout(() => note.remove(), 6000);
}

/**
 * Says so if something that is being sent takes long.
 * @template T
 * @param {Promise<T>} sending
 */
export function toastIfSlow(sending) {
  const timer = setTimeout(() => showToast(t("still-sending")), SLOW);
  return sending.finally(() => clearTimeout(timer));
}
