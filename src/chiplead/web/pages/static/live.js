// Keeps the live part of a page fresh, and follows it when it says that the player belongs elsewhere.
import { openFeed } from "./feed.js";
import { ask, complain, isFinal, pause } from "./room.js";
import { swap } from "./taps.js";
import { leaveWhenPossible } from "./travel.js";
import { keepAwake } from "./wake.js";

const USUAL_EVERY_MS = 1500;
const holder = /** @type {HTMLElement} */ (document.getElementById("live"));
const offline = /** @type {HTMLElement} */ (document.getElementById("offline"));

/** @type {WeakMap<HTMLElement, string>} */
const shown = new WeakMap();

/**
 * @param {HTMLElement} part
 * @param {string} markup
 */
async function fill(part, markup) {
  if (shown.get(part) === markup) return;
  shown.set(part, markup);
  await swap(part, markup);
}

/** @param {string} feed */
function listen(feed) {
  openFeed(feed, {
    message({ phase, go, parts = {} }) {
      offline.hidden = true;
      const newPhase = phase !== holder.dataset.phase;
      // A host who plays is taken to their table at the start, and may come back here afterwards.
      if (go && (newPhase || !document.body.matches(".hosting")))
        return leaveWhenPossible(() => location.replace(go));
      // What is not live, such as a form half filled in, changes only with the phase.
      if (newPhase) return leaveWhenPossible(() => location.reload());
      for (const [name, markup] of Object.entries(parts)) {
        const part = holder.querySelector(`[data-part="${name}"]`);
        if (part instanceof HTMLElement) fill(part, markup);
      }
    },
    lost() {
      offline.hidden = false;
    },
    ended(refusal) {
      offline.hidden = holder.hidden = true;
      complain(refusal);
    },
  });
}

async function poll() {
  while (!holder.querySelector("[data-settled]")) {
    const pacer = [holder, ...holder.querySelectorAll("[data-every]")].at(-1);
    await pause(Number(pacer?.getAttribute("data-every") ?? USUAL_EVERY_MS));
    try {
      await fill(holder, await (await ask(`${location.pathname}?fragment`)).text());
      offline.hidden = true;
    } catch (error) {
      offline.hidden = isFinal(error);
      if (isFinal(error)) return complain(error);
    }
  }
}

if (holder.dataset.feed) {
  listen(holder.dataset.feed);
  keepAwake();
} else poll();
