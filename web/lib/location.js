// Where the pages are, and in which language.

import { here, isOnDevice, realAddress, root } from "./address.js";
import { withoutTrailers } from "./chat.js";
import * as kept from "./kept.js";

/** The last part of this page's path: a room's code or a game's id. */
export let pathId = lastOfPath();
export let query = here().searchParams;

function lastOfPath() {
  return withoutTrailers(here().pathname).split("/").pop() ?? "";
}

/**
 * Takes up a new address in the same document.
 * @returns {boolean} False if it asks for another language, which takes a reload.
 */
export function followAddress() {
  const askedBefore = query.get("lang");
  [pathId, query] = [lastOfPath(), here().searchParams];
  return query.get("lang") === askedBefore;
}

/** @param {(string | null)[]} tags */
function firstSpoken(tags) {
  return tags.map((tag) => tag?.slice(0, 2).toLowerCase()).find((tag) => tag === "en" || tag === "zh");
}

const asked = firstSpoken([query.get("lang"), new URLSearchParams(location.search).get("lang")]);
if (asked) kept.language.set(asked);

/** The server has read the browser's own languages, and weighed them. */
const preferred = (isOnDevice && firstSpoken([...navigator.languages])) || document.documentElement.lang;

export const lang = asked ?? firstSpoken([kept.language.get()]) ?? preferred;
document.documentElement.lang = lang;

/**
 * A link to another page, in the same language.
 * @param {string} path
 */
export function link(path) {
  const url = new URL(path, root);
  if (asked) url.searchParams.set("lang", lang);
  return realAddress(url);
}

/**
 * A link for another device, to which this computer's loopback address would mean nothing.
 * @param {string} path
 */
export function sharedLink(path) {
  const { sharedUrl, alwaysShare } = document.documentElement.dataset;
  return realAddress(new URL(path, sharedUrl && (alwaysShare !== undefined || isLoopback(root)) ? sharedUrl : root));
}

/** @param {URL} url */
export function isLoopback(url) {
  return /^(localhost|127\.[\d.]+|0\.0\.0\.0|\[::1\])$/.test(url.hostname);
}
