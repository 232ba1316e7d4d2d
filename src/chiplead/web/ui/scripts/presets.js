// A preset fills in a form's settings, and stays chosen for as long as they match it.
// A format may also borrow table rules, and gives them back when another format is chosen.
import { LANGUAGE, msg, number } from "./text.js";

const presets = [...document.querySelectorAll("input")].filter((input) => input.dataset.preset);

/** @type {Map<HTMLInputElement, string>} Who last set each control: a group of presets, or the host's hand. */
const setBy = new Map();
/** @type {Map<HTMLInputElement, {group: string, before: string}>} */
const borrowed = new Map();

/** @param {HTMLInputElement} control */
const textOf = (control) => (control.type === "checkbox" ? String(control.checked) : control.value);

/**
 * Either decimal mark will do, as it does for the room.
 * @param {HTMLInputElement} control
 * @param {string | undefined} text
 */
const holds = (control, text) => textOf(control).replace(",", ".") === text?.replace(",", ".");

/** @param {unknown} value A setting's, which the room writes the same way in `ui/forms.py`. */
const asTyped = (value) =>
  typeof value === "number" && value % 1 ? number(value) : [value].flat().join(", ");

/**
 * @param {HTMLInputElement} control
 * @param {string} text
 */
function write(control, text) {
  if (control.type === "checkbox") control.checked = text === "true";
  else control.value = text;
}

/**
 * A preset's controls, with the text that each should hold.
 * @param {HTMLInputElement} preset
 * @param {"preset" | "undo"} which Its own values, or the usual ones of what it borrows.
 * @returns {Map<HTMLInputElement, string>}
 */
function settings(preset, which = "preset") {
  return new Map(
    Object.entries(JSON.parse(preset.dataset[which] ?? "{}")).map(([name, value]) => [
      /** @type {HTMLInputElement} */ (preset.form?.querySelector(`[name=${name}]:not([type=hidden])`)),
      asTyped(value),
    ]),
  );
}

/**
 * Whether another group's presets decide this control. This preset then only suggests a value for it.
 * @param {HTMLInputElement} preset
 * @param {HTMLInputElement} control
 */
function onlySuggests(preset, control) {
  return (
    settings(preset, "undo").has(control) &&
    presets.some((other) => other.name !== preset.name && settings(other).has(control))
  );
}

/**
 * @param {HTMLInputElement} preset
 * @param {HTMLInputElement[]} controls
 */
function matches(preset, controls = [...settings(preset).keys()]) {
  const wanted = settings(preset);
  return controls.every((control) => holds(control, wanted.get(control)) || onlySuggests(preset, control));
}

function markMatches() {
  for (const preset of presets) preset.checked = matches(preset);
}

/** A form that comes filled in may hold a preset that was once chosen, or what one borrowed. */
function recallChoices() {
  for (const preset of presets) {
    const [wanted, usual] = [settings(preset), settings(preset, "undo")];
    const isDefault = preset === presets.find(({ name }) => name === preset.name);
    if (!isDefault && matches(preset)) {
      for (const control of wanted.keys()) if (!usual.has(control)) claim(control, preset.name);
    }
    if (!matches(preset, [...usual.keys()])) continue;
    for (const [control, before] of usual) {
      if (holds(control, wanted.get(control)) && !setBy.has(control)) {
        borrowed.set(control, { group: preset.name, before });
      }
    }
  }
}

/**
 * Returns the controls in which it has replaced another choice.
 * @param {HTMLInputElement} chosen
 */
function fillIn(chosen) {
  for (const [control, { group, before }] of borrowed) {
    if (group !== chosen.name) continue;
    write(control, before);
    borrowed.delete(control);
  }
  const toBorrow = settings(chosen, "undo");
  const replaced = [];
  for (const [control, text] of settings(chosen)) {
    const taken = (setBy.get(control) ?? chosen.name) !== chosen.name;
    if (taken && onlySuggests(chosen, control)) continue;
    if (taken && !holds(control, text)) replaced.push(control);
    if (toBorrow.has(control)) borrowed.set(control, { group: chosen.name, before: textOf(control) });
    else claim(control, chosen.name);
    write(control, text);
  }
  return replaced;
}

/**
 * @param {HTMLInputElement} control
 * @param {string} chooser
 */
function claim(control, chooser) {
  setBy.set(control, chooser);
  borrowed.delete(control);
}

const notice = Object.assign(document.createElement("p"), { className: "replaced", role: "status" });

/**
 * @param {HTMLInputElement} chosen
 * @param {HTMLInputElement[]} replaced
 */
function tell(chosen, replaced) {
  const labels = replaced.map((control) =>
    [...(control.closest("label")?.childNodes ?? [])]
      .map((node) => (node instanceof Text ? node.data.trim() : ""))
      .join(""),
  );
  const names = new Intl.ListFormat(LANGUAGE).format(labels.map((name) => msg("“{name}”", { name })));
  chosen.closest(".presets")?.after(notice);
  notice.textContent = labels.length ? msg("This has replaced what you set for {names}.", { names }) : "";
}

document.addEventListener("input", ({ target }) => {
  const control = /** @type {HTMLInputElement} */ (target);
  if (presets.includes(control)) tell(control, fillIn(control));
  else claim(control, "hand");
  markMatches();
});

// A control that the browser refuses must be on show, or the form would fail in silence.
document.addEventListener(
  "invalid",
  ({ target }) => target instanceof Element && target.closest("details")?.setAttribute("open", ""),
  true,
);

window.addEventListener("pageshow", ({ persisted }) => {
  if (!persisted) recallChoices();
  markMatches();
});
markMatches();
