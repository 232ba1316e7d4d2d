// Makes a second tap harmless: controls rest while the first is in flight and just after, and never move under a finger.
import { pause } from "./room.js";

const REST_MS = 600;
/** What a tap has changed is pushed to the page within this time. */
const ECHO_MS = 2000;
/** A click comes a little after its finger has lifted. */
const CLICK_LAG_MS = 120;
/** A menu or a drag can swallow the news that a finger has lifted. */
const LONGEST_PRESS_MS = 5000;

let inFlight = 0;
let landedAt = -Infinity;
// The tap that brought this page may have a twin.
let restUntil = REST_MS;
let pressedUntil = 0;
let timer = 0;

const resting = () => inFlight > 0 || performance.now() < restUntil;

function draw() {
  clearTimeout(timer);
  // Read once: a rest that ended between two readings would never be taken down.
  const atRest = resting();
  document.documentElement.classList.toggle("resting", atRest);
  if (atRest && !inFlight) timer = setTimeout(draw, restUntil - performance.now());
}

export function rest() {
  restUntil = performance.now() + REST_MS;
  draw();
}

/** Whether what a tap asked for is under way, or has only just been done. */
export const busy = () => inFlight > 0 || performance.now() < landedAt + REST_MS;

/**
 * Does what a tap asked for, unless an earlier tap is still being seen to.
 * @param {() => Promise<unknown>} work
 */
export async function once(work) {
  if (busy()) return;
  inFlight++;
  draw();
  try {
    await work();
  } finally {
    inFlight--;
    landedAt = performance.now();
    rest();
  }
}

/** @type {WeakMap<HTMLElement, string>} The newest markup for each holder that waits for a finger to lift. */
const waiting = new WeakMap();

/**
 * Swaps in fresh markup from the room. The focus, and sections that were unfolded, stay as they were.
 * @param {HTMLElement} holder
 * @param {string} markup
 */
export async function swap(holder, markup) {
  waiting.set(holder, markup);
  while (performance.now() < pressedUntil) await pause(CLICK_LAG_MS / 2);
  const newest = waiting.get(holder);
  if (newest === undefined) return;
  waiting.delete(holder);
  const focused = holder.contains(document.activeElement) ? document.activeElement : null;
  const unfolded = [...holder.querySelectorAll("details[id][open]")];
  holder.innerHTML = newest;
  for (const { id } of unfolded) document.getElementById(id)?.setAttribute("open", "");
  if (focused) {
    const again = focused.id ? document.getElementById(focused.id) : null;
    (again ?? holder.querySelector("button, a"))?.focus({ preventScroll: true });
  }
  if (performance.now() < landedAt + ECHO_MS) rest();
  document.dispatchEvent(new CustomEvent("page:change"));
}

addEventListener("pointerdown", () => {
  pressedUntil = performance.now() + LONGEST_PRESS_MS;
});
for (const lift of ["pointerup", "pointercancel"]) {
  addEventListener(lift, () => {
    pressedUntil = performance.now() + CLICK_LAG_MS;
  });
}

addEventListener(
  "click",
  (event) => {
    const onControl =
      event.target instanceof Element && event.target.matches("dialog, a, a *, button, button *");
    if (!onControl || event.detail === 0 || !resting()) return;
    event.preventDefault();
    event.stopPropagation();
  },
  { capture: true },
);

draw();
