/** @import {BlackjackRound, Standing, Tournament, View} from "../types.js" */
import { byId, el, measure } from "../dom.js";
import { handsLeftWords, handWords, placeWords, stakesWords, stateWords } from "../standing.js";
import { figure } from "../words.js";

/**
 * What a seat gains by winning all that it has staked, and by losing it.
 * @param {View<BlackjackRound>} view
 * @param {number} seat
 * @param {number} draft
 * @returns {[number, number] | null}
 */
function swing(view, seat, draft) {
  if (view.phase === "betting") {
    const drafted = seat === view.you?.seat && draft <= (view.decision?.amounts.bet?.max ?? 0);
    const bet = drafted && draft ? draft : view.seats.find((other) => other.seat === seat)?.bet;
    return bet ? [bet, -bet] : null;
  }
  const played = view.round?.seats.find((other) => other.seat === seat);
  if (!played) return null;
  // Insurance not yet settled is lost unless the dealer has a blackjack.
  let won = played.insurance_net ?? -played.insurance;
  let lost = won;
  for (const { result, stake, blackjack_wins, total, surrendered } of played.hands) {
    const settled = result?.net ?? (surrendered ? -stake / 2 : total.startsWith("bust") ? -stake : null);
    won += settled ?? blackjack_wins ?? stake;
    lost += settled ?? -stake;
  }
  return [won, lost];
}

/**
 * @param {string} kind
 * @param {string} label For a screen reader, which does not get the legend.
 * @param {number} chips
 */
function figureCell(kind, label, chips) {
  const text = figure(chips);
  const cell = el("span", `rung-figure ${kind}`, el("span", "unseen", ` ${label} `), text);
  return measure(cell, { digits: text.length });
}

/**
 * @param {Standing} standing
 * @param {Tournament} tournament
 * @param {View<BlackjackRound>} view
 * @param {number} draft
 */
function rung(standing, tournament, view, draft) {
  const { seat, rank, chips } = standing;
  const yours = seat === view.you?.seat;
  const name = view.seats.find((other) => other.seat === seat)?.name ?? "";
  const who = el("span", "rung-who", el("b", "", `${rank} `), el("bdi", "", yours ? "You" : name));
  who.title = name;
  const node = el("li", `rung ${standing.state}`, who, figureCell("now", "has", chips));
  node.classList.toggle("own", yours);
  const state = stateWords(standing, tournament);
  const [won, lost] = swing(view, seat, draft) ?? [];
  if (state) node.append(el("span", "rung-state", ` ${state}`));
  else if (won !== undefined && lost !== undefined) {
    node.append(figureCell("if-won", "if won", chips + won), figureCell("if-lost", "if lost", chips + lost));
  }
  return node;
}

/**
 * The hand number, your standing, and the ladder of seats with the line across it.
 * @param {View<any>} view
 * @param {number} draft Your bet, not yet confirmed.
 */
export function drawScoreboard(view, draft) {
  const { tournament } = view;
  if (!tournament) return;
  byId("hand-number").textContent = handWords(tournament);
  byId("hands-left").textContent = handsLeftWords(tournament);
  byId("standing").textContent = placeWords(tournament, view.you?.seat);
  byId("stakes").textContent = stakesWords(tournament);
  const rungs = tournament.standings.map((standing) => rung(standing, tournament, view, draft));
  if (tournament.advance && tournament.advance < rungs.length) {
    rungs.splice(tournament.advance, 0, el("li", "cut", el("span", "", "The line")));
  }
  byId("ladder").replaceChildren(...rungs);
}
