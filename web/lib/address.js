// The pages' addresses. The server gives each page a path of its own. The offline edition is one file, so there the
// page's path, query and fragment all go into the file's fragment: `#/review?lang=zh~game=…`.

import { withoutTrailers } from "./chat.js";

const { dataset } = document.documentElement;

export const edition = /** @type {"served" | "site" | "file"} */ (dataset.edition ?? "served");

/** Whether there is no server, and so no other device to play with. */
export const isOnDevice = edition !== "served";

/** The front page. */
export const root = isOnDevice ? new URL("https://device.invalid/") : new URL(dataset.root ?? "", location.href);

/** This page's address, as the server would have it and as it was before a chat app passed it on. */
export function here() {
  const below = isOnDevice
    ? location.hash.replace(/^#\/?/, "").replace(/~|%7E/i, "#")
    : location.href.slice(root.href.length);
  return new URL(root.href + withoutTrailers(below));
}

/**
 * What the browser needs to get to an address.
 * @param {URL} url
 */
export function realAddress(url) {
  if (!isOnDevice) return url.href;
  return `${location.href.split("#")[0]}#${url.pathname}${url.search}${url.hash.replace("#", "~")}`;
}
