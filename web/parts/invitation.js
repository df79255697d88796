// A link, ready for another device.

import { qrDrawing } from "../lib/backend/questions.js";
import { h } from "../lib/dom.js";
import { sharedLink } from "../lib/location.js";
import { copyable, qrCode, reachNote } from "../widgets/share.js";

/**
 * @param {string} url
 * @param {Child} [heading]
 */
export function linkToShare(url, heading) {
  return h("div", { class: "stack invitation" }, heading, qrCode(qrDrawing(url)), copyable(url), reachNote());
}

/** @param {string} code */
export function invitation(code) {
  return linkToShare(sharedLink(`r/${code}`), h("p", { class: "code" }, code));
}
