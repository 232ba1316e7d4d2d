/** @import {Result, Seat, View} from "./types.js" */
import { el } from "./dom.js";
import { figure, resultWords } from "./words.js";

/**
 * @param {Seat} seat
 * @param {boolean} yours
 */
function plate(seat, yours) {
  const tag = (seat.leaving && "leaving") || (seat.away && "away") || (seat.bot && "bot") || (yours && "you");
  const name = el("bdi", "plate-name", seat.name);
  name.title = seat.name;
  const chips = figure(seat.chips);
  const stack = el("span", chips.length > 6 ? "stack long" : "stack", chips, el("span", "unseen", " chips"));
  return el(
    "div",
    "plate",
    el("div", "plate-line", name, tag && el("span", "tag", tag), seat.waiting && el("span", "seconds")),
    el("div", "plate-line", stack),
  );
}

/**
 * A player's place at either table: what lies before them, then their name plate.
 * @param {Seat} seat
 * @param {View} view
 * @param {import("./dom.js").Child[]} pieces
 */
export function seatPlace(seat, view, ...pieces) {
  const yours = seat.seat === view.you?.seat;
  const node = el("section", "seat", ...pieces, plate(seat, yours));
  node.dataset.seat = String(seat.seat);
  node.setAttribute("aria-label", seat.waiting ? `${seat.name}, to act` : seat.name);
  node.classList.toggle("yours", yours);
  node.classList.toggle("waiting", seat.waiting);
  node.classList.toggle("away", seat.away || seat.leaving);
  return node;
}

/** @param {Result} result */
export function resultTag(result) {
  const mood = result.net > 0 ? "won" : result.net < 0 ? "lost" : "level";
  return el("span", `result ${mood}`, resultWords(result));
}
