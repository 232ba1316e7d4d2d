// Keeps the live part of a page fresh, and follows it when it says that the player belongs elsewhere.
import { swap } from "./panels.js";

const holder = /** @type {HTMLElement} */ (document.getElementById("live"));
const offline = /** @type {HTMLElement} */ (document.getElementById("offline"));
const EVERY_MS = Number(holder.dataset.every ?? 1500);
let shown = "";
let timer = 0;

/** @param {ParentNode} part */
const phaseOf = (part) => part.querySelector("[data-phase]")?.getAttribute("data-phase");

async function refresh() {
  clearTimeout(timer);
  try {
    const reply = await fetch(`${location.pathname}?fragment`);
    if (!reply.ok) throw new Error(reply.statusText);
    const markup = await reply.text();
    const fresh = new DOMParser().parseFromString(markup, "text/html");
    const elsewhere = fresh.querySelector("[data-go]")?.getAttribute("data-go");
    if (elsewhere) return location.replace(elsewhere);
    // The part that is not live, such as a form half filled in, changes only with the phase.
    if (phaseOf(fresh) !== phaseOf(holder)) return location.reload();
    if (markup !== shown) swap(holder, markup);
    shown = markup;
    offline.hidden = true;
  } catch {
    offline.hidden = false;
  }
  clearTimeout(timer);
  if (!holder.querySelector("[data-settled], [data-phase=finished]")) timer = setTimeout(refresh, EVERY_MS);
}

document.addEventListener("room:change", refresh);
document.addEventListener("visibilitychange", () => document.hidden || refresh());
refresh();
