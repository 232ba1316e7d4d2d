// Keeps the home page's lobby fresh while someone is looking at it.
import { ask } from "../room.js";
import { swap } from "../taps.js";

const EVERY_MS = 5000;
const holder = /** @type {HTMLElement} */ (document.getElementById("listed"));
let shown = "";

async function refresh() {
  if (document.hidden) return;
  // The list stays as it is while the room cannot be reached.
  const markup = await ask("/lobby/first").then(
    (reply) => reply.text(),
    () => shown,
  );
  if (markup === shown) return;
  shown = markup;
  await swap(holder, markup);
}

setInterval(refresh, EVERY_MS);
document.addEventListener("visibilitychange", refresh);
