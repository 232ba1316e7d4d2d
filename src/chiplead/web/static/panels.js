// Panels are fragments that the server renders. This opens them in a dialog, sends their forms, and keeps them fresh.

/** @type {HTMLDialogElement | null} */
let dialog = null;
let source = "";
let shown = "";

function makeDialog() {
  const made = document.createElement("dialog");
  made.className = "panel";
  made.setAttribute("aria-labelledby", "panel-title");
  made.addEventListener("click", (event) => {
    if (event.target === made) made.close();
  });
  document.body.append(made);
  return made;
}

/**
 * Swap in fresh markup from the room, and keep the focus on the control that had it.
 * @param {HTMLElement} holder
 * @param {string} markup
 */
export function swap(holder, markup) {
  const focused = holder.contains(document.activeElement) ? document.activeElement : null;
  holder.innerHTML = markup;
  if (!focused) return;
  const again = focused.id ? document.getElementById(focused.id) : null;
  (again ?? holder.querySelector("button, a"))?.focus();
}

async function load() {
  const reply = await fetch(source);
  const markup = await reply.text();
  if (!reply.ok) throw new Error(JSON.parse(markup).message);
  if (dialog && markup !== shown) swap(dialog, markup);
  shown = markup;
}

/**
 * @param {Element | null} place
 * @param {unknown} error
 */
function complain(place, error) {
  const line = place?.querySelector("[role=alert]");
  const refused = error instanceof Error && error.name === "Error";
  if (line) line.textContent = refused ? error.message : "The room cannot be reached just now.";
}

/** @param {string} url */
async function open(url) {
  dialog ??= makeDialog();
  source = url;
  shown = "";
  try {
    await load();
  } catch (error) {
    dialog.innerHTML = `<div class="panel-body"><p id="panel-title" class="error" role="alert"></p>
      <form method="dialog"><button class="button">Close</button></form></div>`;
    complain(dialog, error);
  }
  if (!dialog.open) dialog.showModal();
}

/** @param {string} markup */
function show(markup) {
  dialog ??= makeDialog();
  dialog.innerHTML = markup;
  if (!dialog.open) dialog.showModal();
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

/** @param {HTMLFormElement} form */
async function send(form) {
  const scope = form.closest("dialog, main");
  try {
    const reply = await fetch(form.action, { method: "POST", body: new FormData(form) });
    if (!reply.ok) throw new Error((await reply.json()).message);
    // A form whose answer is a panel, such as a link that is shown only once.
    if (reply.status === 200) show(await reply.text());
    document.dispatchEvent(new CustomEvent("room:change"));
  } catch (error) {
    complain(scope, error);
  }
}

document.addEventListener("click", ({ target }) => {
  const button = target instanceof Element ? target.closest("[data-panel], [data-copy]") : null;
  if (!(button instanceof HTMLElement)) return;
  if (button.dataset.panel) open(button.dataset.panel);
  else copy(button);
});

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (!(form instanceof HTMLFormElement)) return;
  if (form.dataset.confirm && !confirm(form.dataset.confirm)) {
    event.preventDefault();
  } else if ("stay" in form.dataset) {
    event.preventDefault();
    send(form);
  }
});

document.addEventListener("room:change", () => {
  if (dialog?.open && dialog.querySelector("[data-live]")) load().catch((error) => complain(dialog, error));
});
