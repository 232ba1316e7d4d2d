/** @import {BlackjackRound, BlackjackSeat, Hand, Picture, Rules, Seat, TableEvent, View} from "../types.js" */

import { byId, el, measure } from "../dom.js";
import { brief, figure } from "../words.js";
import { card } from "./cards.js";
import { coveredSpot, pileOf, spot } from "./chips.js";
import { rankSeats } from "./scoreboard.js";
import { resultTag, seatPlace } from "./seat.js";

/** @param {Rules} rules */
function layFelt(rules) {
  const limits = `Bets ${figure(rules.min_bet)} to ${figure(rules.max_bet)}`;
  byId("print-pays").textContent = `Blackjack pays ${rules.blackjack_pays.replace(":", " to ")}`;
  byId("print-dealer").textContent =
    `Dealer ${rules.dealer_hits_soft_17 ? "hits soft 17" : "stands on all 17s"}`;
  byId("print-insurance").textContent = rules.insurance ? `Insurance pays 2 to 1 · ${limits}` : limits;
  byId("house").append(...[500, 100, 25, 5, 1].map((value) => pileOf(Array(6).fill(value))));
  byId("shoe").append(card("??"));
}

/**
 * @param {string[]} cards
 * @param {import("../dom.js").Child[]} caption
 */
function fan(cards, ...caption) {
  const row = measure(el("div", "fan", ...cards.map(card)), { cards: cards.length });
  return el("div", "hand", row, el("div", "caption", ...caption));
}

/** @param {string} total */
const totalTag = (total) => total && el("span", "total", total);

/**
 * @param {Hand} hand
 * @param {boolean} inTurn
 * @param {boolean} split
 */
function handPlace(hand, inTurn, split) {
  const stake = split && hand.stake !== null ? `bet ${brief(hand.stake)}` : hand.doubled && "doubled";
  const node = fan(
    hand.cards,
    totalTag(hand.total),
    hand.result ? resultTag(hand.result) : stake && el("span", "hand-stake", stake),
  );
  if (inTurn) node.setAttribute("aria-current", "true");
  return node;
}

/**
 * A note by the bet, in two lengths; the layout picks one.
 * @param {string} kind
 * @param {string} long
 * @param {string} short
 */
const stakeNote = (kind, long, short) =>
  el("span", kind, el("span", "in-full", long), el("span", "in-short", short));

/** @param {BlackjackSeat} played */
function insuranceTag({ insurance, insurance_net: net, insured }) {
  if (!insurance) return insured && stakeNote("insured", "Insured", "insured");
  if (!net) return stakeNote("insured", `Insurance ${brief(insurance)}`, `ins ${brief(insurance)}`);
  const [outcome, sign] = net > 0 ? ["won", "+"] : ["lost", "−"];
  return stakeNote("insured", `Insurance ${outcome} ${brief(net)}`, `ins ${sign}${brief(net)}`);
}

/**
 * The secret bets of a round that has been paid.
 * @param {BlackjackRound} round
 */
function revealed({ seats }) {
  return seats.flatMap(({ seat, secret, bet, net }) =>
    secret && bet && net !== null ? [{ seat, bet }] : [],
  );
}

/**
 * The bet, with notes of its insurance and its secrecy. The last round's notes stay until the next deal.
 * @param {Seat} seat
 * @param {BlackjackSeat | undefined} played
 * @param {number} drafted
 */
function stakesPlace(seat, played, drafted) {
  const inPlay = played?.net === null ? played : null;
  const amount = seat.bet || inPlay?.hands.reduce((sum, hand) => sum + (hand.stake ?? 0), 0) || drafted;
  const covered = inPlay ? inPlay.secret && !inPlay.uncovered : seat.secret;
  const node = el("div", "stakes", played && insuranceTag(played));
  if (covered && amount) node.append(stakeNote("secret-note", "Secret bet", "secret"));
  else if (played?.secret && played.bet && !inPlay) {
    node.append(stakeNote("secret-note", `Secret was ${brief(played.bet)}`, `hid ${brief(played.bet)}`));
  }
  node.append(covered ? coveredSpot(amount) : spot(amount, "Bet", drafted > 0));
  return node;
}

/**
 * @param {Seat} seat
 * @param {View<BlackjackRound>} view
 * @param {number} draft
 */
function playerPlace(seat, view, draft) {
  const played = view.round?.seats.find((other) => other.seat === seat.seat);
  const hands = played?.hands ?? [];
  const turn = view.round?.turn?.seat === seat.seat ? view.round.turn.hand : null;
  const drafted = seat.seat === view.you?.seat ? draft : 0;
  const row = el("div", "hands", ...hands.map((hand, at) => handPlace(hand, at === turn, hands.length > 1)));
  row.dataset.hands = String(hands.length);
  // Where split hands cannot all be large, this one is.
  row.children[turn ?? hands.length - 1]?.classList.add("foremost");
  const place = seatPlace(seat, view, row, stakesPlace(seat, played, drafted));
  place.classList.toggle("split", hands.length > 1);
  return place;
}

/**
 * Spreads the seats along the rail of a wide table, with yours in the middle and more room for split hands.
 * @param {HTMLElement[]} places In order of play.
 */
function alongTheRail(places) {
  const yours = places.findIndex((place) => place.matches(".yours"));
  const turnBy = yours < 0 || places.length < 3 ? 0 : yours - Math.floor(places.length / 2);
  const row = [...places.slice(turnBy), ...places.slice(0, turnBy)];
  const shares = row.map((place) => {
    const splits = Math.max(0, place.querySelectorAll(".hand").length - 1);
    if (!place.matches(".yours")) return [1, 1.6, 1.8, 1.8][splits];
    return (places.length > 3 ? 1.3 : 1) + splits * 0.6;
  });
  const whole = shares.reduce((sum, share) => sum + share, 0);
  const unit = Math.min(0.22, 0.88 / whole);
  let left = 0.5 - (whole * unit) / 2;
  row.forEach((place, at) => {
    const width = shares[at] * unit;
    const offCentre = 2 * (left + width / 2) - 1;
    measure(place, { left, width, rise: 1 - Math.sqrt(1 - offCentre ** 2) });
    place.classList.toggle("far-side", offCentre > 0.4);
    left += width;
  });
}

/**
 * @param {string[]} cards
 * @param {number | null} stake
 * @returns {Hand}
 */
const newHand = (cards, stake) => ({
  cards,
  stake,
  total: "",
  doubled: false,
  blackjack_wins: null,
  result: null,
});

/**
 * @param {BlackjackSeat} seat
 * @param {TableEvent} event
 */
function advanceSeat(seat, event) {
  const hand = seat.hands[event.hand];
  if (event.type === "uncover") {
    Object.assign(seat, { bet: event.bet, insurance: event.insurance, uncovered: true });
    for (const [at, stake] of event.stakes.entries()) seat.hands[at].stake = stake;
  } else if (event.type === "insurance") seat.insurance_net = event.net;
  else if (event.type === "paid") seat.net = event.net;
  else if (event.type === "action" && event.verb === "insure") {
    Object.assign(seat, { insurance: event.amount, insured: true });
  } else if (event.type === "action" && event.verb === "double") {
    if (hand.stake !== null) hand.stake += event.amount ?? 0;
    hand.doubled = true;
  } else if (event.type === "card") {
    hand.cards.push(event.card);
    hand.total = event.total;
  } else if (event.type === "split") {
    const second = newHand(hand.cards.splice(1), hand.stake);
    [hand.total, second.total] = event.totals;
    seat.hands.splice(event.hand + 1, 0, second);
  } else if (event.type === "result") hand.result = { outcome: event.outcome, net: event.net };
}

/** @param {View<BlackjackRound>} view */
function yourTurn({ round, you }) {
  const hands = round?.seats.find(({ seat }) => seat === you?.seat)?.hands ?? [];
  const at = round?.turn?.hand ?? 0;
  return { hand: hands.at(at), which: hands.length > 1 ? `Hand ${at + 1} of ${hands.length}: you` : "You" };
}

/** @type {Picture<BlackjackRound>} */
export const blackjack = {
  draw(view, draft) {
    if (!byId("house").hasChildNodes()) layFelt(view.rules);
    const { cards, total } = view.round?.dealer ?? { cards: [], total: "" };
    byId("dealer").replaceChildren(fan(cards, el("span", "dealer-label", "Dealer"), totalTag(total)));
    const places = view.seats.map((seat) => playerPlace(seat, view, draft));
    alongTheRail(places);
    const line = view.tournament ? rankSeats(places, view.tournament, view, draft) : [];
    byId("seats").replaceChildren(...places, ...line);
    const rivals = places.filter((place) => !place.matches(".yours"));
    const lines = rivals.length + rivals.filter((place) => place.matches(".split")).length;
    const table = measure(byId("table"), { lines });
    table.classList.toggle("crowded", lines > 6);
    table.classList.toggle("packed", lines > 7);
  },

  newRound: (stakes) => ({
    finished: false,
    dealer: { cards: [], total: "" },
    turn: null,
    seats: stakes.map(({ seat, bet, secret }) => ({
      seat,
      bet,
      secret,
      insurance: 0,
      insurance_net: null,
      net: null,
      hands: [newHand([], bet)],
    })),
  }),

  advance(round, event) {
    const seat = round.seats.find((played) => played.seat === event.seat);
    if (seat && event.type === "turn") round.turn = { seat: seat.seat, hand: event.hand };
    else if (seat) advanceSeat(seat, event);
    else if (event.type === "card") {
      round.dealer.cards.push(event.card);
      round.dealer.total = event.total;
    } else if (event.type === "reveal") {
      round.dealer.cards[1] = event.card;
      round.dealer.total = event.total;
      round.turn = null;
    }
  },

  question(view) {
    const insure = view.decision?.amounts.insure;
    if (insure) return `The dealer shows an ace. Insure against a blackjack for up to ${figure(insure.max)}?`;
    // A secret bettor is asked even with no chips left, or the others could tell.
    const actions = view.decision?.actions ?? [];
    if (actions.includes("decline")) return "No chips left to insure. Decline, and your bet stays secret.";
    const { hand, which } = yourTurn(view);
    if (hand?.blackjack_wins) return `Blackjack! Stand to win ${figure(hand.blackjack_wins)}.`;
    const withoutHit = actions.includes("split") ? "Split, or Stand." : "You can only Stand.";
    const choice = actions.includes("hit") ? "Hit for a card, or Stand." : withoutHit;
    const dealer = view.round?.dealer;
    const showing = dealer?.cards[0].startsWith("A") ? "an ace" : dealer?.total;
    return `${which} have ${hand?.total} against\u00a0${showing}. ${choice}`;
  },

  net: (round, seat) => round.seats.find((played) => played.seat === seat)?.net ?? null,

  revealed,

  obvious: (view) => (yourTurn(view).hand?.blackjack_wins ? "stand" : null),
};
