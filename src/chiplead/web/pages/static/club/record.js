// Brings in the figures of a record as idle time works them out.

const FIRST_MS = 2000;
const LONGEST_MS = 30_000;

/** @param {number} wait */
function askLater(wait) {
  if (document.querySelector("#record[data-waiting]")) setTimeout(ask, wait, wait);
}

/** @param {number} waited */
async function ask(waited) {
  const text = await fetch("/me").then(
    (reply) => reply.text(),
    () => "",
  );
  const fresh = new DOMParser().parseFromString(text, "text/html").getElementById("record");
  const shown = document.getElementById("record");
  // Not under a reader who has opened something, or is moving through it by keyboard.
  if (fresh && shown && !shown.querySelector("details[open], :focus-visible")) {
    shown.replaceWith(fresh);
    document.dispatchEvent(new Event("page:change"));
  }
  askLater(Math.min(LONGEST_MS, 1.2 * waited));
}

askLater(FIRST_MS);
