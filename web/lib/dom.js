// Builds elements. Strings only ever become text nodes, so a player's name can never be markup.

/**
 * @template {Element} E
 * @param {E} element
 * @param {Record<string, unknown>} attributes `onclick` and the like take a function; false leaves one out.
 * @param {Child[]} children
 */
function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name.slice(2), (event) => value(event));
    else if (value !== false && value != null) element.setAttribute(name, value === true ? "" : String(value));
  }
  element.append(...nodes(children));
  return element;
}

/**
 * @param {Child} child
 * @returns {(Node | string)[]}
 */
function nodes(child) {
  if (Array.isArray(child)) return child.flatMap(nodes);
  if (child == null || child === false) return [];
  return [typeof child === "number" ? String(child) : child];
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, unknown>} attributes
 * @param {Child[]} children
 */
export function h(tag, attributes = {}, ...children) {
  return fill(document.createElement(tag), attributes, children);
}

/**
 * @param {string} tag
 * @param {Record<string, unknown>} attributes
 * @param {Child[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * Replaces what an element holds. The keyboard's focus stays on the control with the same id, if there is one.
 * @param {Element} parent
 * @param {Child[]} children
 */
export function put(parent, ...children) {
  const focused = parent.contains(document.activeElement) ? document.activeElement?.id : undefined;
  parent.replaceChildren(...nodes(children));
  if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
}

/** @type {WeakMap<Element, string>} */
const drawnFrom = new WeakMap();

/**
 * As `put`, but only when `state` has changed, so that other people's moves do not disturb a tap or a reader.
 * @param {Element} parent
 * @param {unknown} state
 * @param {() => Child} build
 * @returns {boolean} Whether it drew.
 */
export function redraw(parent, state, build) {
  const signature = JSON.stringify(state);
  if (drawnFrom.get(parent) === signature) return false;
  drawnFrom.set(parent, signature);
  put(parent, build());
  return true;
}

/** @param {number} count */
export function range(count) {
  return Array.from({ length: count }, (_, index) => index);
}

/** @param {number} milliseconds */
export function sleep(milliseconds) {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}

export function allowsMotion() {
  return !matchMedia("(prefers-reduced-motion: reduce)").matches;
}

/** Whether the control that had the keyboard's focus has gone or been hidden. */
export function focusIsLost() {
  return document.activeElement === document.body || !document.activeElement?.getClientRects().length;
}

/**
 * The digit of a key, which a Chinese keyboard sends in full width, or hides while it composes.
 * @param {KeyboardEvent} event
 */
export function digitOf({ key, code }) {
  const typed = key === "Process" ? code.replace(/^(Digit|Numpad)/, "") : key.normalize("NFKC");
  return /^\d$/.test(typed) ? typed : null;
}
