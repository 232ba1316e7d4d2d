// Sends every form once. One marked data-stay is sent without leaving the page; data-confirm asks first.
import { ask, errorLine, showError } from "./requests.js";
import { busy, once, rest } from "./taps.js";
import { leaveByTap } from "./travel.js";

/** @typedef {{action: string, method: string, fields: FormData}} Filled */

/**
 * A form as it was when tapped. Attributes are read, since a field named "action" would hide the property.
 * @param {HTMLFormElement} form
 * @param {HTMLElement | null} button
 * @returns {Filled}
 */
function read(form, button) {
  const fields = new FormData(form);
  if (button instanceof HTMLButtonElement && button.name) fields.append(button.name, button.value);
  return {
    action: button?.getAttribute("formaction") ?? form.getAttribute("action") ?? location.href,
    method: button?.getAttribute("formmethod") ?? form.getAttribute("method") ?? "get",
    fields,
  };
}

/**
 * Submits a copy, since fresh markup may have replaced the form by the time that the room has answered.
 * @param {Filled} filled
 */
function submit({ action, method, fields }) {
  const copy = Object.assign(document.createElement("form"), { action, method, hidden: true });
  for (const [name, value] of fields) {
    copy.append(Object.assign(document.createElement("input"), { type: "hidden", name, value }));
  }
  document.body.append(copy);
  HTMLFormElement.prototype.submit.call(copy);
}

/** @param {Filled} filled */
async function send({ action, fields }) {
  errorLine().textContent = "";
  try {
    const reply = await ask(action, { method: "POST", body: fields });
    // A form whose answer is a panel, such as a link that is shown only once.
    const panel = reply.status === 200 ? await reply.text() : null;
    document.dispatchEvent(new CustomEvent("room:change", { detail: panel }));
  } catch (error) {
    showError(error);
  }
}

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (!(form instanceof HTMLFormElement)) return;
  const filled = read(form, event.submitter);
  // Closing a panel uncovers other controls.
  if (filled.method === "dialog") return rest();
  event.preventDefault();
  const question = event.submitter?.dataset.confirm ?? form.dataset.confirm;
  if (busy() || (question && !confirm(question))) return;
  if ("stay" in form.dataset) once(() => send(filled));
  else leaveByTap(() => submit(filled));
});

// The room takes a key that it has seen for the same tap again, and after Back a tap is a new one.
addEventListener("pageshow", ({ persisted }) => {
  if (!persisted) return;
  // The language switch repeats the tap that made its page.
  for (const key of document.querySelectorAll("input[name=idempotency_key]:not(.languages *)")) {
    // A new key is as long as the one that the room made, since the room checks that.
    const random = crypto.getRandomValues(new Uint8Array(key.getAttribute("value")?.length ?? 0));
    key.setAttribute("value", Array.from(random, (byte) => (byte % 32).toString(32)).join(""));
  }
});
