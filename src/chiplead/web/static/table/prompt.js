/** @import {Picture, View} from "./types.js" */
import { figure, netWords } from "./words.js";

/** @param {View} view */
function waitingFor({ seats, you }) {
  const others = seats.filter(({ seat, waiting }) => waiting && seat !== you?.seat);
  if (!others.length) return "Waiting for the next round.";
  return `Waiting for ${others.length === 1 ? others[0].name : `${others.length} players`}.`;
}

/**
 * What to do next, in a line of plain words.
 * @param {View} view
 * @param {Picture} picture
 */
export function nextStep(view, picture) {
  const { you, decision, round } = view;
  if (!you) {
    const full = view.seats.length >= view.capacity;
    return `You are watching. ${full ? "Every seat is taken." : "Take a seat to play."}`;
  }
  if (you.away) return "You are away, and the table plays on without you.";
  const net = round && view.phase === "betting" ? picture.net(round, you.seat) : null;
  const result = net === null ? "" : `You ${netWords(net)}. `;
  if (you.broke) return `${result}You are out of chips. A fresh stack is free.`;
  const bet = decision?.amounts.bet;
  if (bet) return `${result}Pick chips or type a bet, ${figure(bet.min)} to ${figure(bet.max)}, then Deal.`;
  if (decision) return picture.question(view);
  return `${you.can_clear ? "Your bet is in. " : ""}${waitingFor(view)}`;
}
