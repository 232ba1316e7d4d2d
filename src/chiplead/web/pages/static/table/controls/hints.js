/** @import {View} from "../types.js" */
import { ask, isFinal, pause } from "../../room.js";
import { remember, remembered } from "../../switches.js";
import { byId, el } from "../dom.js";
import { withTerms } from "./terms.js";

const IN_TOURNAMENT = Boolean(byId("table").dataset.tournament);
const SWITCH = `hints.${IN_TOURNAMENT}`;
/** The first hint after a launch waits for a compiler. */
const PATIENCE_MS = 30000;
const LONGEST_RETRY_MS = 8000;

/**
 * @typedef {{verb: string, figure: string, regret: string, up_to: number | null}} Choice
 * @typedef {{best: string, words: string, choices: Choice[]}} Hint
 */

/**
 * @param {Hint | null} hint
 * @param {string} action
 */
function choiceFor(hint, action) {
  const [verb, amount] = action.split(" ");
  const choices = hint?.choices.filter((choice) => choice.verb === verb) ?? [];
  return choices.find(({ up_to }) => up_to === null || Number(amount) <= up_to);
}

/** The Hint switch: what each key is worth, and afterwards what a mistake cost. */
export class Hints {
  #switch = document.getElementById("hint-switch");
  /** @type {{id: unknown, reply: Promise<Hint | null>, hint?: Hint | null} | null} */
  #asked = null;
  /** @type {View | null} */
  #latest = null;
  /** @type {(verb: string) => string} */
  #actionOf;
  #showing = false;
  #regret = "";
  #table;

  /**
   * @param {string} table
   * @param {(verb: string) => string} actionOf The action that a key would send, with its amount.
   */
  constructor(table, actionOf) {
    this.#table = table;
    this.#actionOf = actionOf;
    this.#switch?.addEventListener("click", () => this.#turn(!this.#on));
    if (this.#switch) this.#turn(remembered(SWITCH) ?? IN_TOURNAMENT);
  }

  get #on() {
    return this.#switch?.getAttribute("aria-checked") === "true";
  }

  /**
   * Asks at once, so that the answer is in by the time the deal has been shown.
   * @param {View} view
   */
  expect(view) {
    this.#latest = view;
    const id = view.decision?.id;
    if (!this.#on || !id || id === this.#asked?.id) return;
    const reply = this.#fetch(id);
    /** @type {{id: unknown, reply: Promise<Hint | null>, hint?: Hint | null}} */
    const asked = { id, reply };
    this.#asked = asked;
    reply.then((hint) => {
      asked.hint = hint;
      this.#draw();
    });
  }

  /**
   * Keeps asking for as long as the decision is open.
   * @param {string | number} id
   * @returns {Promise<Hint | null>}
   */
  async #fetch(id) {
    for (let wait = 500; this.#latest?.decision?.id === id; wait = Math.min(2 * wait, LONGEST_RETRY_MS)) {
      try {
        return await (await ask(`/tables/${this.#table}/hint?decision=${id}`, {}, PATIENCE_MS)).json();
      } catch (error) {
        if (isFinal(error)) break;
      }
      await pause(wait);
    }
    return null;
  }

  /** @param {View | null} view What the keys answer, or null while they are off. */
  show(view) {
    this.#showing = Boolean(view?.decision && view.decision.id === this.#latest?.decision?.id);
    this.#draw();
  }

  /** @param {string} action */
  async acted(action) {
    if (!this.#on) return;
    this.#regret = choiceFor((await this.#asked?.reply) ?? null, action)?.regret ?? "";
    this.#draw();
  }

  /** @param {boolean} on */
  #turn(on) {
    this.#switch?.setAttribute("aria-checked", String(on));
    this.#regret = "";
    if (this.#latest) {
      remember(SWITCH, on);
      this.expect(this.#latest);
    }
    this.#draw();
  }

  #draw() {
    if (!this.#switch) return;
    const hint = this.#on && this.#showing ? this.#asked?.hint : null;
    for (const key of byId("keys").querySelectorAll(".key")) {
      const verb = key.id.slice(4);
      const { figure, regret } = choiceFor(hint ?? null, this.#actionOf(verb)) ?? {};
      const best = hint?.best === verb && !regret;
      key.querySelector(".worth")?.remove();
      key.classList.toggle("best", best);
      if (figure) key.append(el("span", "worth", figure, best && el("span", "unseen", ", the best")));
    }
    const words = hint === undefined ? "Working it out…" : (hint?.words ?? "");
    byId("hint").hidden = !this.#on;
    byId("hint").classList.toggle("speaking", Boolean(words || this.#regret));
    say("hint-regret", this.#regret);
    say("hint-words", words);
  }
}

/**
 * Unchanged text is left alone, or a screen reader would read it again.
 * @param {string} id
 * @param {string} text
 */
function say(id, text) {
  if (byId(id).textContent !== text) byId(id).replaceChildren(...withTerms(text));
}
