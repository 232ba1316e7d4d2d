// Fills in the parts of a page that take the room a moment to work out.
import { ask, explainWait, isFinal, pause, roomIsUp } from "./room.js";

/** The first sums after a launch wait for a compiler. */
const PATIENCE_MS = 180000;
const TRY_AGAIN_MS = 3000;

/**
 * Keeps trying for as long as the holder is on the page.
 * @param {Element} holder
 * @param {string} url
 */
export async function fill(holder, url) {
  try {
    holder.innerHTML = await (await ask(url, {}, PATIENCE_MS)).text();
  } catch (error) {
    if (isFinal(error)) {
      holder.textContent = error.message;
      return;
    }
    holder.textContent = "The room could not work this out just now. Trying again…";
    await pause(TRY_AGAIN_MS);
    await roomIsUp();
    if (holder.isConnected) await fill(holder, url);
  }
}

for (const holder of document.querySelectorAll("[data-later]")) {
  const filled = fill(holder, holder.getAttribute("data-later") ?? "");
  const line = holder.querySelector("[data-for-coach]");
  const usual = line?.textContent ?? "";
  if (line) explainWait(filled, (words) => line.replaceChildren(words || usual));
  await filled;
}
