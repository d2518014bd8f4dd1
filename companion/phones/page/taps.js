// The second half of a double tap is ignored, since it would land on whatever the first brought up.

const DOUBLE_TAP_MS = 400;
const SAME_SPOT_PIXELS = 40;

let firstHalf = null; // This is the latest tap, if a second one must not follow it.

// Marks the action of a key that is meant to be tapped again and again, such as a digit.
export function repeating(press) {
  press.repeats = true;
  return press;
}

// Notes a tap, and says whether it is the second half of a double tap.
export function isDoubleTap(event) {
  const tap = { time: event.timeStamp, x: event.clientX, y: event.clientY };
  if (firstHalf && areClose(firstHalf, tap)) return true;
  firstHalf = countsOnlyOnce(event) ? tap : null;
  return false;
}

function areClose(first, second) {
  const delay = second.time - first.time;
  const distance = Math.hypot(second.x - first.x, second.y - first.y);
  return delay < DOUBLE_TAP_MS && distance < SAME_SPOT_PIXELS;
}

function countsOnlyOnce(event) {
  const isByKeyboard = !event.detail;
  const key = event.target.closest("button");
  const press = key && key.onclick;
  if (isByKeyboard || !press) return false;
  return !press.repeats;
}
