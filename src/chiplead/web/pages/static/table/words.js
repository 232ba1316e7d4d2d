/** @import {Call, Result, TableEvent, View} from "./types.js" */

/** @type {Record<string, string>} */
const NAMES = {
  A: "ace",
  K: "king",
  Q: "queen",
  J: "jack",
  S: "spades",
  H: "hearts",
  D: "diamonds",
  C: "clubs",
};

/** @type {Record<string, [string, string]>} What you do, and what someone else does. */
const VERBS = {
  bet: ["bet", "bets"],
  insure: ["insure for", "insures for"],
  decline: ["decline insurance", "declines insurance"],
  hit: ["hit", "hits"],
  stand: ["stand", "stands"],
  double: ["double for", "doubles for"],
  split: ["split for", "splits for"],
  surrender: ["surrender", "surrenders"],
  stay: ["stay", "stays"],
};

const figures = new Intl.NumberFormat("en", { maximumFractionDigits: 2 });

/** @param {number} chips */
export const figure = (chips) => figures.format(Math.abs(chips));

/** @param {string} card */
export function cardName(card) {
  if (card === "??") return "a card face down";
  const rank = card.slice(0, -1);
  return `${NAMES[rank] ?? rank} of ${NAMES[card.slice(-1)]}`;
}

/** @param {Result} result */
export function resultWords({ outcome, net }) {
  if (net === 0) return "Push";
  if (outcome === "surrender") return `Gave up ${figure(net)}`;
  return `${net > 0 ? "Won" : "Lost"} ${figure(net)}`;
}

/** @param {number} net */
export function netWords(net) {
  return net === 0 ? "broke even" : `${net > 0 ? "won" : "lost"} ${figure(net)}`;
}

/** @type {Record<string, string>} */
const HOUSE_DID = { decline: "declined insurance", stand: "stood", stay: "stayed" };

/** @param {string} missed An action that the house took, such as "bet 5", or "sit out". */
export function missedWords(missed) {
  if (missed === "sit out") return "Time ran out: you sat a round out.";
  const [verb, amount] = missed.split(" ");
  const deed = amount ? `${verb} ${figure(Number(amount))}` : (HOUSE_DID[verb] ?? `chose ${verb}`);
  return `Time ran out: the house ${deed} for you.`;
}

/**
 * @param {Call} call
 * @returns {[string, string]} The call, and what it means.
 */
export function callWords({ kind, spread, pays }) {
  if (kind === "consecutive") return ["Consecutive", "a push: bets go back"];
  if (kind === "pair") return ["A pair", `a third pays ${pays} to 1`];
  return [`Spread ${spread}`, `pays ${pays} to 1`];
}

/**
 * One event as a sentence, or "" for those that need none.
 * @param {TableEvent} event
 * @param {View} view
 */
export function tell(event, view) {
  const yours = event.seat === view.you?.seat;
  const who = yours ? "You" : (view.seats.find(({ seat }) => seat === event.seat)?.name ?? "A player");
  const total = event.total ? `: ${event.total}` : "";
  switch (event.type) {
    case "action": {
      const verb = VERBS[event.verb]?.[yours ? 0 : 1] ?? event.verb;
      const amount = event.amount ? ` ${figure(event.amount)}` : "";
      return `${event.by_house ? "Time is up. " : ""}${who} ${verb}${amount}.`;
    }
    case "deal":
      return "Here come the cards.";
    case "card":
      if (event.seat !== null) return `${who} ${yours ? "get" : "gets"} ${cardName(event.card)}${total}.`;
      return `The dealer draws ${cardName(event.card)}${event.card === "??" ? "" : total}.`;
    case "peek":
      return "The dealer checks for blackjack.";
    case "reveal":
      return `The dealer turns over ${cardName(event.card)}${total}.`;
    case "insurance":
      return `${who} ${netWords(event.net)} on insurance.`;
    case "call":
      return `${callWords(event).join(", ")}.`;
    case "result":
      return `${who} ${netWords(event.net)}.`;
    case "shuffle":
      return "The dealer shuffles.";
    default:
      return "";
  }
}
