/** @import {View} from "./types.js" */
import { openFeed } from "../feed.js";
import { leaveWhenPossible } from "../travel.js";
import { stillIn } from "./standing.js";

/** Time to read the last hand and the outcome. */
const FAREWELL_MS = 3000;

/** Takes a tournament player from this table to wherever they belong next. */
export class Usher {
  /** @type {View | null} */
  #view = null;
  /** @type {{close: () => void} | null} */
  #feed = null;
  #leaving = false;
  #home;
  #entered;

  /**
   * @param {string} tournament
   * @param {boolean} entered Whether the viewer is an entrant, who may be called to another table.
   */
  constructor(tournament, entered) {
    this.#home = `/tournaments/${tournament}`;
    this.#entered = entered;
  }

  /** @param {View} view One whose events have all been shown. */
  follow(view) {
    const before = this.#view;
    this.#view = view;
    // Someone who opens a table that is already over for them has come to look.
    if (before && !this.#leaving) {
      const justFinished = view.tournament?.finished && !before.tournament?.finished;
      if (justFinished || (stillIn(before) && !stillIn(view))) {
        this.#leaving = true;
        setTimeout(() => this.#seeOff(), FAREWELL_MS);
      }
    }
    this.#listenIfFree();
  }

  get #free() {
    return this.#view !== null && !stillIn(this.#view);
  }

  async #seeOff() {
    // A playoff, or the host, can bring back a player who has just gone out.
    if (this.#free) await leaveWhenPossible(() => location.assign(this.#home));
    // A page that Back brings out of the browser's cache is a watcher's again.
    this.#leaving = false;
    this.#listenIfFree();
  }

  #listenIfFree() {
    if (this.#entered && this.#free && !this.#leaving) {
      this.#feed ??= openFeed(`${this.#home}/feed?page=table`, {
        message({ go }) {
          if (go && go !== location.pathname) leaveWhenPossible(() => location.assign(go));
        },
      });
    } else {
      this.#feed?.close();
      this.#feed = null;
    }
  }
}
