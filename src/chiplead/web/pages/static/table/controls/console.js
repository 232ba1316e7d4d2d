/** @import {Decision, View} from "../types.js" */

import { byId, el } from "../dom.js";
import { chipColour, chipsFor } from "../felt/chips.js";
import { stillIn } from "../standing.js";
import { figure } from "../words.js";
import { listenForShortcuts } from "./shortcuts.js";

/** The keys rest this long after a press, so that a double tap is one move. */
const REST_MS = 450;
const COMMANDS = ["clear", "back", "refill"];

/**
 * @typedef {object} Player
 * @property {(action: string) => void} act
 * @property {(name: string) => void} command
 * @property {() => void} edited An amount has changed.
 */

/** @param {string} verb */
const amountField = (verb) =>
  /** @type {HTMLInputElement | null} */ (document.getElementById(`amount-${verb}`));

/** @param {string} verb */
function typedAmount(verb) {
  // A comma sets off thousands, as on the plates, or else it is a decimal comma.
  const text = amountField(verb)?.value.trim() ?? "";
  return text.replace(/[ ,](?=\d{3}\b)/g, "").replace(",", ".");
}

/**
 * What a key says to the room, with the amount typed for it.
 * @param {string} verb
 */
export const actionOf = (verb) => `${verb} ${typedAmount(verb)}`.trim();

/** The chips, amounts and keys. What they offer comes from the view alone. */
export class Console {
  /** @type {View | null} */
  #view = null;
  /** @type {Decision | null} */
  #decision = null;
  /** @type {string | null} */
  #obvious = null;
  /** @type {Decision["id"] | null} */
  #filledFor = null;
  #live = false;
  #resting = false;
  #player;
  #keys = [...byId("keys").querySelectorAll(".key")];
  #bet = /** @type {HTMLInputElement} */ (byId("amount-bet"));

  /** @param {Player} player */
  constructor(player) {
    this.#player = player;
    for (const key of this.#keys) key.addEventListener("click", () => this.#press(key.id.slice(4)));
    for (const field of byId("keys").querySelectorAll("input")) {
      field.addEventListener("input", player.edited);
      field.addEventListener("focus", () => field.select());
    }
    listenForShortcuts(byId("keys"));
  }

  /** The bet being put together, not yet confirmed. */
  get draft() {
    const amount = Number(typedAmount("bet"));
    return Number.isFinite(amount) && amount > 0 ? amount : 0;
  }

  /**
   * @param {View} view
   * @param {boolean} live Whether a key pressed now would answer what is on show.
   * @param {string | null} obvious
   */
  show(view, live, obvious) {
    if (!this.#view) this.#layOut(view);
    if (view.hand !== this.#view?.hand || view.phase === "playing" || view.you?.can_clear)
      this.#bet.value = "";
    this.#view = view;
    this.#live = live;
    this.#decision = live ? view.decision : null;
    this.#obvious = obvious;
    if (this.#decision && this.#decision.id !== this.#filledFor) this.#fillAmounts(this.#decision);
    const playing = view.tournament ? stillIn(view) : Boolean(view.you);
    byId("keys").hidden = !playing;
    if (view.tournament) byId("onward").hidden = playing;
    else byId("sit").hidden = playing || view.seats.length >= view.capacity;
    this.#draw();
  }

  /** @param {View} view */
  #layOut({ rules }) {
    document.getElementById("key-surrender")?.toggleAttribute("hidden", rules.surrender === "none");
    const chips = chipsFor(rules).map((value, at) => {
      const label = value >= 1000 ? `${figure(value / 1000)}k` : String(value);
      const shortcut = el("kbd", "");
      shortcut.dataset.key = String(at + 1);
      const chip = el("button", `chip-key ${chipColour(value)}`, el("span", "", label), shortcut);
      chip.setAttribute("aria-label", `Add ${label}`);
      chip.setAttribute("aria-keyshortcuts", String(at + 1));
      chip.addEventListener("click", () => this.#addChip(value));
      return chip;
    });
    byId("chip-keys").append(...chips);
  }

  /** @param {Decision} decision */
  #fillAmounts({ id, amounts }) {
    this.#filledFor = id;
    for (const verb of ["insure", "double"]) {
      const field = amountField(verb);
      if (field) field.value = String(amounts[verb]?.max ?? "");
    }
  }

  /** The range of the bet that may be put together now. */
  get #betting() {
    return this.#resting ? undefined : this.#decision?.amounts.bet;
  }

  /** @param {string} verb */
  #offers(verb) {
    const you = this.#view?.you;
    if (!you || this.#resting) return false;
    // These answer no decision, so they need not wait for others' moves to be shown.
    if (verb === "back") return you.away;
    if (verb === "refill") return you.broke;
    if (!this.#live) return false;
    const range = this.#betting;
    switch (verb) {
      case "bet":
        return Boolean(range && typedAmount("bet"));
      case "repeat":
        return Boolean(range && you.last_bet && you.last_bet <= range.max);
      case "clear":
        return you.can_clear || Boolean(range && typedAmount("bet"));
      default:
        return Boolean(this.#decision?.actions.includes(verb));
    }
  }

  get #tray() {
    const { insure, double } = this.#decision?.amounts ?? {};
    if (this.#view?.you?.away) return "back";
    if (this.#view?.you?.broke && !this.#view.tournament) return "refill";
    if (insure) return "insure";
    return double && double.min < double.max && amountField("double") ? "double" : "bet";
  }

  #draw() {
    const lit = ["bet", "back", "refill", this.#obvious];
    for (const key of this.#keys) {
      const verb = key.id.slice(4);
      key.setAttribute("aria-disabled", String(!this.#offers(verb)));
      key.classList.toggle("primary", this.#offers(verb) && lit.includes(verb));
    }
    for (const chip of byId("chip-keys").children) chip.setAttribute("aria-disabled", String(!this.#betting));
    for (const tray of byId("keys").querySelectorAll(".tray")) {
      tray.toggleAttribute("hidden", tray.getAttribute("data-tray") !== this.#tray);
    }
    this.#bet.disabled = !this.#decision?.amounts.bet;
    const last = this.#view?.you?.last_bet;
    const repeat = byId("key-repeat").firstElementChild;
    if (repeat) repeat.textContent = last ? `Repeat ${figure(last)}` : "Repeat";
  }

  /** @param {number} value */
  #addChip(value) {
    if (!this.#betting) return;
    this.#bet.value = String(Math.min(this.draft + value, this.#betting.max));
    this.#player.edited();
  }

  /** @param {string} verb */
  #press(verb) {
    if (!this.#offers(verb)) return;
    if (verb === "clear" && !this.#view?.you?.can_clear) {
      this.#bet.value = "";
      this.#player.edited();
      return;
    }
    if (COMMANDS.includes(verb)) this.#player.command(verb);
    else if (verb === "repeat") this.#player.act(`bet ${this.#view?.you?.last_bet}`);
    else this.#player.act(actionOf(verb));
    this.#rest();
  }

  #rest() {
    this.#resting = true;
    this.#draw();
    setTimeout(() => {
      this.#resting = false;
      this.#draw();
    }, REST_MS);
  }
}
