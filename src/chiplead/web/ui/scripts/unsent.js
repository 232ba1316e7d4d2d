// What was typed but not yet sent: a name goes along to the next form, and all of it outlives a change of language.

const NAME = "chiplead.name";
const PAGE = "chiplead.unsent";

/** @typedef {{name: string, value: string, checked: boolean}} Field */

/** @type {{fields: Field[], open: boolean[], on: string[]} | null} The page as it was in the language before. */
let before = null;

function fields() {
  const all = /** @type {NodeListOf<HTMLInputElement>} */ (
    document.querySelectorAll("main :is(input, select, textarea)")
  );
  // A preset follows from the settings that it fills in.
  return [...all].filter((field) => !field.matches("[type=hidden], [readonly], [data-preset]"));
}

const sections = () => [...document.querySelectorAll("main details")];

/** @param {HTMLInputElement} field */
const nameOf = (field) => `${field.name || field.id} ${field.type === "radio" ? field.value : ""}`;

function keepPage() {
  const kept = fields().map((field) => ({ name: nameOf(field), value: field.value, checked: field.checked }));
  const open = sections().map((section) => section.hasAttribute("open"));
  const on = [...document.querySelectorAll("button[role=switch][aria-checked=true]")].map(({ id }) => id);
  sessionStorage.setItem(PAGE, JSON.stringify({ fields: kept, open, on }));
}

/** Fills the page in again after a change of language. The table asks for this once it has drawn its keys. */
export function restoreUnsent() {
  if (!before) return;
  for (const [at, section] of sections().entries()) section.toggleAttribute("open", Boolean(before.open[at]));
  for (const button of before.on.map((id) => document.getElementById(id))) {
    if (button?.matches("[aria-checked=false]:not(.idle)")) button.click();
  }
  const left = [...before.fields];
  for (const field of fields()) {
    const at = left.findIndex(({ name }) => name === nameOf(field));
    const [kept] = at < 0 ? [] : left.splice(at, 1);
    // An amount must not come back into a box that nobody can see.
    if (!kept || field.matches(":disabled, .idle, [hidden] *")) continue;
    if (field.value === kept.value && field.checked === kept.checked) continue;
    Object.assign(field, { value: kept.value, checked: kept.checked });
    for (const kind of ["input", "change"]) field.dispatchEvent(new Event(kind, { bubbles: true }));
  }
}

try {
  const name = document.querySelector("input[autocomplete=nickname]");
  if (name instanceof HTMLInputElement) {
    name.value ||= sessionStorage.getItem(NAME) ?? "";
    name.addEventListener("input", () => sessionStorage.setItem(NAME, name.value));
  }
  before = JSON.parse(sessionStorage.getItem(PAGE) ?? "null");
  sessionStorage.removeItem(PAGE);
  document.querySelector(".languages")?.addEventListener("submit", keepPage);
  addEventListener("load", restoreUnsent);
  // A drill's form comes after its page.
  document.querySelector("[data-load]")?.addEventListener("page:change", restoreUnsent, { once: true });
} catch {
  // Storage can be turned off.
}
