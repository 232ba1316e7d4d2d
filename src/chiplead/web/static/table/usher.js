/** @import {View} from "./types.js" */
import { stillIn } from "./standing.js";

/** Time to read the last hand and the outcome. */
const FAREWELL_MS = 3000;
const ASK_EVERY_MS = 2000;

/** Takes a tournament player from this table to wherever they belong next. */
export class Usher {
  /** @type {View | null} */
  #view = null;
  #leaving = false;
  #table;
  #home;

  /**
   * @param {string} tournament
   * @param {string} table
   */
  constructor(tournament, table) {
    this.#table = table;
    this.#home = `/tournaments/${tournament}`;
    this.#keepAsking();
    // A page that Back brings out of the browser's cache is a watcher's again.
    addEventListener("pageshow", ({ persisted }) => {
      if (persisted) this.#leaving = false;
    });
  }

  /** @param {View} view One whose events have all been shown. */
  follow(view) {
    const before = this.#view;
    this.#view = view;
    // Someone who opens a table that is already over for them has come to look.
    if (!before || this.#leaving) return;
    const justFinished = view.tournament?.finished && !before.tournament?.finished;
    if (justFinished || (stillIn(before) && !stillIn(view))) {
      this.#leaving = true;
      setTimeout(() => this.#seeOff(), FAREWELL_MS);
    }
  }

  get #free() {
    return this.#view !== null && !stillIn(this.#view);
  }

  #seeOff() {
    // A playoff can bring back a player who has just gone out.
    if (this.#free) location.assign(this.#home);
    else this.#leaving = false;
  }

  async #keepAsking() {
    const table = this.#free && !this.#leaving ? await this.#whereabouts() : null;
    if (table && table !== this.#table && !this.#leaving) {
      this.#leaving = true;
      location.assign(`/tables/${table}`);
    }
    setTimeout(() => this.#keepAsking(), ASK_EVERY_MS);
  }

  /** @returns {Promise<string | null>} */
  async #whereabouts() {
    try {
      const reply = await fetch(`${this.#home}/whereabouts`);
      return reply.ok ? (await reply.json()).table : null;
    } catch {
      // The table's own connection reports an outage.
      return null;
    }
  }
}
