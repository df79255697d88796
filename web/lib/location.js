// Where the pages are, and in which language.

import { withoutTrailers } from "./chat.js";
import * as kept from "./kept.js";
import { here, isOnDevice, realAddress, root } from "./address.js";

export const query = here().searchParams;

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

/** The last part of this page's path: a room's code or a game's id. */
export const pathId = withoutTrailers(here().pathname).split("/").pop() ?? "";
