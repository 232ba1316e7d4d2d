/** @import {Result, Seat, Tournament, View} from "../types.js" */
import { el } from "../dom.js";
import { ordinal, standingOf, stateWords } from "../standing.js";
import { figure, resultWords } from "../words.js";

function buttonDisc() {
  const disc = el("span", "first-to-bet", "B");
  disc.role = "img";
  disc.title = disc.ariaLabel = "The button: bets and plays first";
  return disc;
}

/**
 * A seat's rank, or why it takes no cards.
 * @param {Seat} seat
 * @param {Tournament} tournament
 */
function plateNote({ seat }, tournament) {
  const standing = standingOf(tournament, seat);
  if (!standing) return null;
  const state = stateWords(standing, tournament);
  if (standing.in_danger) return el("span", "plate-note danger", "at risk");
  return state ? el("span", "plate-note", state) : el("span", "plate-note rank", ordinal(standing.rank));
}

/**
 * @param {Seat} seat
 * @param {boolean} yours
 * @param {Tournament | null} tournament
 */
function plate(seat, yours, tournament) {
  const tag = (seat.leaving && "leaving") || (seat.away && "away") || (seat.bot && "bot") || (yours && "you");
  const name = el("bdi", "plate-name", seat.name);
  name.title = seat.name;
  const stack = el("span", "stack", figure(seat.chips), el("span", "unseen", " chips"));
  const button = tournament?.button === seat.seat && buttonDisc();
  return el(
    "div",
    "plate",
    el(
      "div",
      "plate-line",
      button,
      name,
      tag && el("span", "tag", tag),
      seat.waiting && el("span", "seconds"),
    ),
    el("div", "plate-line", stack, tournament && plateNote(seat, tournament)),
  );
}

/**
 * A player's place at either table: what lies before them, then their name plate.
 * @param {Seat} seat
 * @param {View} view
 * @param {import("../dom.js").Child[]} pieces
 */
export function seatPlace(seat, view, ...pieces) {
  const yours = seat.seat === view.you?.seat;
  const node = el("section", "seat", ...pieces, plate(seat, yours, view.tournament));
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
