// Labelled form controls.

import { h, range } from "../lib/dom.js";
import { t } from "../lib/text.js";

/**
 * @param {string} label
 * @param {HTMLElement} control
 */
export function field(label, control) {
  return h("label", { class: "field" }, h("span", {}, label), control);
}

/**
 * @param {string} label
 * @param {HTMLInputElement} box
 */
export function checkboxField(label, box) {
  return h("label", { class: "tick" }, box, label);
}

/** @param {boolean} checked */
export function checkbox(checked) {
  return h("input", { type: "checkbox", checked });
}

/**
 * @param {[string | number, string | number][]} options Values and their labels.
 * @param {string | number} chosen
 */
export function select(options, chosen) {
  return h(
    "select",
    {},
    options.map(([value, label]) => h("option", { value, selected: value === chosen }, label)),
  );
}

/** @param {number} chosen */
export function playerCount(chosen) {
  return select(
    range(5).map((index) => [index + 2, index + 2]),
    chosen,
  );
}

/** @param {number | null} chosen */
export function timerChoice(chosen) {
  const seconds = [...new Set([15, 30, 60, 120, chosen ?? 15])];
  return select(
    [
      [0, t("timer-none")],
      ...seconds.map((count) => /** @type {[number, string]} */ ([count, t("timer-seconds", { count })])),
    ],
    chosen ?? 0,
  );
}

/** @param {boolean} checked */
export function workItOutChoice(checked) {
  const box = checkbox(checked);
  return { box, element: checkboxField(t("work-it-out"), box) };
}

/**
 * `maxlength` would count an emoji twice, so the pattern holds the limit.
 * @param {string} value
 * @param {Record<string, unknown>} attributes
 */
export function nameInput(value, attributes = {}) {
  return h("input", { value, pattern: ".{1,24}", title: t("name-limit"), autocomplete: "nickname", ...attributes });
}

/**
 * A box for a whole number. One of the type `number` would drop the full-width digits of a Chinese keyboard.
 * @param {number} digits At most.
 * @param {Record<string, unknown>} attributes
 */
export function numberInput(digits, attributes = {}) {
  const [pattern, title] = [`[0-9]{1,${digits}}`, t("whole-number", { highest: 10 ** digits - 1 })];
  const box = h("input", { inputmode: "numeric", autocomplete: "off", pattern, title, ...attributes });
  const toPlainDigits = (/** @type {Event} */ event) => {
    const plain = box.value.normalize("NFKC").trim();
    if (plain !== box.value && !(event instanceof InputEvent && event.isComposing)) box.value = plain;
  };
  for (const type of ["input", "compositionend"]) box.addEventListener(type, toPlainDigits);
  return box;
}
