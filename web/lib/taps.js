// Tells the second half of a double tap from a new tap, even if the page has been redrawn between the two.

/** A tap this many milliseconds after another may be its second half. */
const QUICK = 500;

/** A finger lands within this many pixels of where it meant to. */
const NEAR = 24;

/** @type {{time: number, control: string, x: number, y: number} | undefined} */
let last;

/** Whether the latest press was a finger's. Safari's clicks do not say. */
let byTouch = false;
addEventListener("pointerdown", (event) => (byTouch = event.pointerType === "touch"), true);

/**
 * Notes a tap on a control, and says whether it only repeats the one before.
 * @param {Event} event
 */
export function isSecondTap(event) {
  if (!(event instanceof MouseEvent && event.currentTarget instanceof Element)) return false;
  const { id, ariaLabel, textContent } = event.currentTarget;
  const tap = { time: event.timeStamp, control: id || ariaLabel || textContent, x: event.screenX, y: event.screenY };
  const isNear = (/** @type {typeof tap} */ other) => Math.hypot(tap.x - other.x, tap.y - other.y) < NEAR;
  if (last && tap.time - last.time <= QUICK) {
    const samePlace = byTouch && event.detail > 0 && isNear(last);
    if (tap.control === last.control || event.detail > 1 || samePlace) return true;
  }
  // A repeat is not noted, or someone who keeps on tapping would never be heard again.
  last = tap;
  return false;
}

/** For a control that is meant to be tapped quickly: whatever is tapped next is a new tap. */
export function forgetLastTap() {
  last = undefined;
}
