// Buttons and forms whose actions show their failures, and happen once however often they are tapped.

import { h } from "../lib/dom.js";
import { echoesLastTap, forgetLastTap, isSecondTap } from "../lib/taps.js";
import { showToast } from "./messages.js";

/**
 * An event handler that shows its failure, and ignores a second tap.
 * @param {(event: Event) => unknown} action
 */
export function guarded(action) {
  let busy = false;
  return async (/** @type {Event} */ event) => {
    if (event.type === "submit") {
      event.preventDefault();
      forgetLastTap();
    }
    if (isSecondTap(event) || busy) return;
    busy = true;
    try {
      await action(event);
    } catch (error) {
      showToast(error);
      forgetLastTap();
    }
    busy = false;
  };
}

/**
 * @param {Child} label
 * @param {(event: Event) => unknown} action
 * @param {Record<string, unknown>} attributes
 */
export function button(label, action, attributes = {}) {
  return h("button", { type: "button", onclick: guarded(action), ...attributes }, label);
}

/**
 * A button on which every tap counts, such as a card to pick.
 * @param {Child} label
 * @param {() => unknown} action
 * @param {Record<string, unknown>} attributes
 */
export function quickButton(label, action, attributes = {}) {
  const onclick = async (/** @type {Event} */ event) => {
    // It may have appeared under a finger that is tapping another button twice.
    if (echoesLastTap(event)) return;
    forgetLastTap();
    try {
      await action();
    } catch (error) {
      showToast(error);
    }
  };
  return h("button", { type: "button", onclick, ...attributes }, label);
}
