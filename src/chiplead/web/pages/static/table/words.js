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

/**
 * A stake on the felt, where room is short: 12,500 is "12.5k". It is never rounded.
 * @param {number} chips
 */
export function brief(chips) {
  return Math.abs(chips) >= 10000 && chips % 100 === 0 ? `${figure(chips / 1000)}k` : figure(chips);
}

/** @param {string} card */
export function cardName(card) {
  if (card === "??") return "a card face down";
  const rank = card.slice(0, -1);
  return `${NAMES[rank] ?? rank} of ${NAMES[card.slice(-1)]}`;
}

/** @param {Result} result */
export function resultWords({ outcome, net }) {
  if (net === 0) return "Push";
  if (outcome === "surrender") return `Gave up ${brief(net)}`;
  return `${net > 0 ? "Won" : "Lost"} ${brief(net)}`;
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
 * @param {number | null} seat
 * @param {View} view
 */
const nameOf = (seat, view) => view.seats.find((other) => other.seat === seat)?.name ?? "A player";

/**
 * @param {{seat: number | null, bet: number}} secret
 * @param {View} view
 */
function secretWords({ seat, bet }, view) {
  const whose = seat === view.you?.seat ? "Your" : `${nameOf(seat, view)}’s`;
  return `${whose} secret bet was ${figure(bet)}`;
}

/**
 * The secret bets that others made in the last round. Several are too many for a line, and each seat shows its own.
 * @param {{seat: number, bet: number}[]} secrets
 * @param {View} view
 */
export function revealedWords(secrets, view) {
  const others = secrets.filter(({ seat }) => seat !== view.you?.seat);
  if (others.length > 1) return `${others.length} secret bets are now shown. `;
  return others.length ? `${secretWords(others[0], view)}. ` : "";
}

/**
 * @param {TableEvent} event
 * @param {View} view
 */
function revealWords(event, view) {
  const staked = event.stakes.reduce((sum, stake) => sum + stake, 0);
  const raised = staked > event.bet ? `, raised to ${figure(staked)}` : "";
  const insured = event.insurance ? `, insured for ${figure(event.insurance)}` : "";
  return `${secretWords(event, view)}${raised}${insured}.`;
}

/**
 * @param {TableEvent} event
 * @param {boolean} yours
 */
function deedWords({ verb, amount, secret }, yours) {
  const deed = VERBS[verb]?.[yours ? 0 : 1] ?? verb;
  const words = amount ? `${deed} ${figure(amount)}` : deed.replace(/ for$/, "");
  return secret && verb === "bet" ? `${words} in secret` : words;
}

/**
 * One event as a sentence, or "" for those that need none.
 * @param {TableEvent} event
 * @param {View} view
 */
export function tell(event, view) {
  const yours = event.seat === view.you?.seat;
  const who = yours ? "You" : nameOf(event.seat, view);
  const total = event.total ? `: ${event.total}` : "";
  switch (event.type) {
    case "action":
      return `${event.by_house ? "Time is up. " : ""}${who} ${deedWords(event, yours)}.`;
    case "deal":
      return "Here come the cards.";
    case "card":
      if (event.seat !== null) return `${who} ${yours ? "get" : "gets"} ${cardName(event.card)}${total}.`;
      return `The dealer draws ${cardName(event.card)}${event.card === "??" ? "" : total}.`;
    case "peek":
      return "The dealer checks for blackjack.";
    case "uncover":
      return revealWords(event, view);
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
