// The dock holds the next thing to tap. It follows the table, and sticks to the screen's foot if the page is longer.

import { h } from "../lib/dom.js";

/**
 * Its parent needs the class `docked`.
 * @param {string} name A class of its own.
 * @param {Child[]} children
 */
export function dock(name, ...children) {
  return h("section", { class: `dock ${name}` }, children);
}

/**
 * What stands in a dock above its controls. In large type this part scrolls, and the controls stay.
 * @param {Child[]} children
 */
export function dockText(...children) {
  return h("div", { class: "dock-text" }, children);
}

/**
 * Scrolls so that as much of an element shows above its page's dock as fits.
 * @param {HTMLElement} element
 */
export function showAboveDock(element) {
  const docks = [...(element.closest(".docked")?.querySelectorAll(".dock") ?? [])];
  const height = Math.max(0, ...docks.map(({ clientHeight }) => clientHeight));
  element.style.scrollMarginBottom = `${height + 8}px`;
  element.scrollIntoView({ block: "nearest" });
}
