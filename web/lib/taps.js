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
  const first = last;
  last = tap;
  if (!first || tap.time - first.time > QUICK) return false;
  const samePlace = event.detail > 0 && Math.hypot(tap.x - first.x, tap.y - first.y) < NEAR;
  return tap.control === first.control || event.detail > 1 || (byTouch && samePlace);
}

/** For a control that is meant to be tapped quickly: whatever is tapped next is a new tap. */
export function forgetLastTap() {
  last = undefined;
}
