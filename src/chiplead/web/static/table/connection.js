/** @import {Refusal, View} from "./types.js" */

const NO_SUCH_TABLE = 4404;
const PING_EVERY_MS = 10000;
const PATIENCE_MS = 5000;
const LONGEST_RETRY_MS = 4000;

/**
 * @typedef {object} Listener
 * @property {(view: View, fresh: boolean) => void} view
 * @property {(refusal: Refusal) => void} refused
 * @property {(forGood: boolean) => void} lost
 */

/** The line to one table. It notices when it has gone dead, and mends itself. */
export class Connection {
  /** @type {WebSocket | null} */
  #socket = null;
  #failures = 0;
  #watchdog = 0;
  #table;
  #listener;

  /**
   * @param {string} table
   * @param {Listener} listener
   */
  constructor(table, listener) {
    this.#table = table;
    this.#listener = listener;
    this.#open();
    const ping = () => this.send({ ping: true });
    setInterval(ping, PING_EVERY_MS);
    document.addEventListener("visibilitychange", ping);
    for (const change of ["online", "offline", "pageshow"]) addEventListener(change, ping);
  }

  /** @param {object} message */
  send(message) {
    if (this.#socket?.readyState !== WebSocket.OPEN) return;
    this.#socket.send(JSON.stringify(message));
    this.#expectAnswer();
  }

  /**
   * Asks for a change to your seat; the socket brings the result.
   * @param {string} name
   */
  async command(name) {
    try {
      const response = await fetch(`/tables/${this.#table}/${name}`, { method: "POST" });
      if (!response.ok) this.#listener.refused(await response.json());
    } catch {
      this.#listener.refused({ code: "unreachable", message: "The room did not answer. Please try again." });
    }
  }

  #open() {
    const scheme = location.protocol === "https:" ? "wss" : "ws";
    const socket = new WebSocket(`${scheme}://${location.host}/api/tables/${this.#table}/socket`);
    let fresh = true;
    socket.onmessage = ({ data }) => {
      this.#stopExpecting();
      this.#failures = 0;
      const message = JSON.parse(data);
      if (message.code) this.#listener.refused(message);
      else if (message.seats) {
        this.#listener.view(message, fresh);
        fresh = false;
      }
    };
    socket.onclose = ({ code }) => this.#drop(code === NO_SUCH_TABLE);
    this.#socket = socket;
    this.#expectAnswer();
  }

  #expectAnswer() {
    this.#watchdog ||= setTimeout(() => this.#drop(false), PATIENCE_MS);
  }

  #stopExpecting() {
    clearTimeout(this.#watchdog);
    this.#watchdog = 0;
  }

  /** @param {boolean} forGood */
  #drop(forGood) {
    this.#stopExpecting();
    if (!this.#socket) return;
    // A dead socket can take minutes to close, so it is abandoned rather than awaited.
    this.#socket.onmessage = this.#socket.onclose = null;
    this.#socket.close();
    this.#socket = null;
    this.#listener.lost(forGood);
    if (!forGood) setTimeout(() => this.#open(), Math.min(LONGEST_RETRY_MS, 400 * 2 ** this.#failures++));
  }
}
