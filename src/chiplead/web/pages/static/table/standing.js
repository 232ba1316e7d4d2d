/** A tournament's state, in a player's words. */
/** @import {Standing, Tournament, View} from "./types.js" */
import { figure } from "./words.js";

const ordinals = new Intl.PluralRules("en", { type: "ordinal" });
/** @type {Record<string, string>} */
const ENDINGS = { one: "st", two: "nd", few: "rd" };

/** @param {number} rank */
export const ordinal = (rank) => `${rank}${ENDINGS[ordinals.select(rank)] ?? "th"}`;

/**
 * @param {Tournament | null} tournament
 * @param {number | undefined} seat
 */
export const standingOf = (tournament, seat) => tournament?.standings.find((other) => other.seat === seat);

/**
 * Whether you sit here with something still to play for.
 * @param {View} view
 */
export function stillIn(view) {
  const state = standingOf(view.tournament, view.you?.seat)?.state;
  return !view.tournament?.finished && !hasLeft(view) && (state === "in" || state === "waiting");
}

/**
 * Whether you have resigned or been removed.
 * @param {View} view
 */
export const hasLeft = ({ seats, you }) => seats.some(({ seat, leaving }) => leaving && seat === you?.seat);

/**
 * Why a seat takes no cards, or "" if it does.
 * @param {Standing} standing
 * @param {Tournament} tournament
 */
export function stateWords({ state }, { final }) {
  return { in: "", out: "out", waiting: "sits out", through: final ? "winner" : "through" }[state];
}

/** @param {Tournament} tournament */
export function handWords({ finished, playoff, hand, hands }) {
  return finished ? "Table over" : `${playoff ? "Playoff" : "Hand"} ${hand} of ${hands}`;
}

/** @param {Tournament} tournament */
export function handsLeftWords({ finished, playoff, hand, hands, knockouts }) {
  if (finished) return "";
  const left = hand < hands ? `${hands - hand} to come` : "Last hand";
  const knockout = playoff ? Infinity : Math.min(...knockouts.filter((after) => after >= hand));
  if (knockout === Infinity) return left;
  return `${left}, knockout ${knockout === hand ? "this hand" : `after ${knockout}`}`;
}

/** @param {Tournament} tournament */
export function stakesWords({ stage, final, advance }) {
  if (!advance) return `${stage}: best stacks advance`;
  if (advance > 1) return `${stage}: top ${advance} advance`;
  return `${stage}: 1st ${final ? "wins" : "advances"}`;
}

/**
 * Such as "2nd, 45 above the line".
 * @param {Tournament} tournament
 * @param {number | undefined} seat
 */
export function placeWords(tournament, seat) {
  const standing = standingOf(tournament, seat);
  if (!standing) return "Watching";
  const { rank, lead, state } = standing;
  if (state === "waiting") return tournament.finished ? ordinal(rank) : "Sitting out";
  if (state !== "in") return `${ordinal(rank)}, ${stateWords(standing, tournament)}`;
  if (lead === null) return `${ordinal(rank)} at this table`;
  if (lead === 0) return `${ordinal(rank)}, tied on the line`;
  return `${ordinal(rank)}, ${figure(lead)} ${lead > 0 ? "above" : "below"} the line`;
}

/**
 * What a screen reader hears as a hand begins.
 * @param {Tournament} tournament
 * @param {number | undefined} seat
 */
export function newHandWords(tournament, seat) {
  const place = placeWords(tournament, seat).toLowerCase();
  return `${handWords(tournament)}. ${handsLeftWords(tournament)}. You are ${place}.`;
}

/**
 * How things stand for someone who has no more to play here.
 * @param {Tournament} tournament
 * @param {number | undefined} seat
 */
export function outcomeWords(tournament, seat) {
  const state = standingOf(tournament, seat)?.state;
  if (!state) return tournament.finished ? "This table is over." : "You are watching.";
  if (state === "through") return tournament.final ? "You have won!" : "You are through to the next stage.";
  return state === "out" ? "You are out." : "This table is over. The whole field decides who goes on.";
}
