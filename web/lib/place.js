// Where the pages are, and in which language.

import { keep, recall } from "./keep.js";

/** Found from this file's own address, so it is right under any sub-path. */
export const root = new URL("../../", import.meta.url);

export const query = new URLSearchParams(location.search);

const asked = query.get("lang")?.slice(0, 2).toLowerCase();
if (asked === "en" || asked === "zh") keep("lang", asked);

/** The server has read `?lang=` and the browser's own languages; an earlier choice comes between the two. */
export const lang = (asked ? null : recall("lang")) ?? document.documentElement.lang;
document.documentElement.lang = lang;

/**
 * A link to another page, in the same language.
 * @param {string} path
 */
export function link(path) {
  const url = new URL(path, root);
  if (asked) url.searchParams.set("lang", lang);
  return url.href;
}

/**
 * A link for another device, to which this computer's loopback address would mean nothing.
 * @param {string} path
 */
export function sharedLink(path) {
  const { sharedUrl, alwaysShare } = document.documentElement.dataset;
  return new URL(path, sharedUrl && (alwaysShare !== undefined || isLoopback(root)) ? sharedUrl : root).href;
}

/** @param {URL} url */
export function isLoopback(url) {
  return /^(localhost|127\.[\d.]+|0\.0\.0\.0|\[::1\])$/.test(url.hostname);
}

/** The last part of this page's path: a room's code or a game's id. */
export const pathId = location.pathname.split("/").pop() ?? "";
