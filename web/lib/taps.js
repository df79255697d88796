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
 * Whether a tap is the second half of the last one that was noted, whatever control it has landed on.
 * @param {Event} event
 */
export function echoesLastTap(event) {
  if (!(event instanceof MouseEvent && last) || event.timeStamp - last.time > QUICK) return false;
  const isNear = Math.hypot(event.screenX - last.x, event.screenY - last.y) < NEAR;
  return event.detail > 1 || (byTouch && event.detail > 0 && isNear);
}

/**
 * Notes a tap on a control, and says whether it only repeats the one before.
 * @param {Event} event
 */
export function isSecondTap(event) {
  if (!(event instanceof MouseEvent && event.currentTarget instanceof Element)) return false;
  const { id, ariaLabel, textContent } = event.currentTarget;
  const tap = { time: event.timeStamp, control: id || ariaLabel || textContent, x: event.screenX, y: event.screenY };
  const isSameControl = last && tap.time - last.time <= QUICK && tap.control === last.control;
  if (isSameControl || echoesLastTap(event)) return true;
  // A repeat is not noted, or someone who keeps on tapping would never be heard again.
  last = tap;
  return false;
}

/** For a control that is meant to be tapped quickly: whatever is tapped next is a new tap. */
export function forgetLastTap() {
  last = undefined;
}
