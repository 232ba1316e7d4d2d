// Panels are fragments that the server renders. This opens them in a dialog, and keeps them fresh.
import "./forms.js";
import "./club/name.js";
import { ask, complain, isFinal } from "./room.js";
import { once, rest, swap } from "./taps.js";

const EMPTY = `<div class="panel-body"><p id="panel-title" class="error" role="alert"></p>
  <form method="dialog"><button class="button">Close</button></form></div>`;

/** @type {HTMLDialogElement | null} */
let dialog = null;
/** Where the open panel comes from, if it can be asked for again. */
let source = "";
let shown = "";
/** Whether the page has held the element that the open panel's data-until names. */
let awaitedWasThere = false;

function makeDialog() {
  const made = document.createElement("dialog");
  made.className = "panel";
  made.setAttribute("aria-labelledby", "panel-title");
  made.addEventListener("click", (event) => {
    if (event.target !== made) return;
    made.close();
    rest();
  });
  document.body.append(made);
  return made;
}

/**
 * @param {string} markup
 * @param {string} from
 */
function show(markup, from) {
  dialog ??= makeDialog();
  dialog.innerHTML = markup;
  shown = markup;
  source = from;
  awaitedWasThere = false;
  if (!dialog.open) dialog.showModal();
  closeIfDone();
}

function closeIfDone() {
  const awaited = dialog?.querySelector("[data-until]")?.getAttribute("data-until");
  if (!awaited || !dialog?.open) return;
  if (document.getElementById(awaited)) awaitedWasThere = true;
  else if (awaitedWasThere) dialog.close();
}

async function refresh() {
  const url = source;
  if (!dialog?.open || !url) return;
  try {
    const markup = await (await ask(url)).text();
    if (url !== source || markup === shown) return;
    shown = markup;
    await swap(dialog, markup);
  } catch (error) {
    if (dialog.open) await mend(error);
  }
}

/**
 * Says why the panel did not come, and fetches it once the room is back.
 * @param {unknown} error
 */
async function mend(error) {
  await complain(error);
  if (!isFinal(error)) await refresh();
}

/** @param {string} url */
async function open(url) {
  try {
    show(await (await ask(url)).text(), url);
  } catch (error) {
    show(EMPTY, url);
    mend(error);
  }
}

/** @param {HTMLElement} button */
async function copy(button) {
  const field = document.getElementById(button.dataset.copy ?? "");
  if (!(field instanceof HTMLInputElement)) return;
  field.select();
  // Pages on plain HTTP have no clipboard API.
  if (navigator.clipboard) await navigator.clipboard.writeText(field.value).catch(() => {});
  else document.execCommand("copy");
  button.textContent = "Copied";
}

document.addEventListener("click", ({ target }) => {
  const button = target instanceof Element ? target.closest("[data-panel], [data-copy]") : null;
  if (!(button instanceof HTMLElement)) return;
  const url = button.dataset.panel;
  if (url) once(() => open(url));
  else copy(button);
});

document.addEventListener("room:change", (event) => {
  const panel = event instanceof CustomEvent && event.detail;
  if (panel) show(panel, "");
  else if (dialog?.querySelector("[data-live]")) refresh();
});
document.addEventListener("page:change", closeIfDone);
