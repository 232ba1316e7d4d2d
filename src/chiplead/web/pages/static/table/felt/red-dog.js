/** @import {Picture, RedDogRound, Rules, View} from "../types.js" */

import { byId, el, measure } from "../dom.js";
import { callWords, figure } from "../words.js";
import { card } from "./cards.js";
import { spot } from "./chips.js";
import { resultTag, seatPlace } from "./seat.js";

const ROWS = ["Spread 1", "Spread 2", "Spread 3", "Spread 4+", "Three alike"];

/** @param {Rules} rules */
function printPaytable(rules) {
  const rows = [...rules.spread_pays, rules.three_of_a_kind_pays].map((pays, row) => {
    const [first, second] = ROWS[row].split(" ");
    return el("li", "", el("span", "", `${first} `), el("span", "", `${second} `), el("b", "", `${pays}:1`));
  });
  byId("odds").append(...rows);
}

/** @param {number | null} row */
function setMarker(row) {
  [...byId("odds").children].forEach((item, at) => {
    item.setAttribute("aria-current", String(at === row));
  });
  byId("marker").classList.toggle("set", row !== null);
  if (row !== null) measure(byId("marker"), { row });
}

/**
 * @param {View<RedDogRound>} view
 * @returns {[string, string]}
 */
function announcement({ round, rules }) {
  if (!round) return ["Bets, please", `${figure(rules.min_bet)} to ${figure(rules.max_bet)}`];
  if (!round.call) return ["No more bets", "here come the cards"];
  const [call, meaning] = callWords(round.call);
  const outcome = round.seats.find((box) => box.result)?.result?.outcome;
  if (outcome === "three of a kind") return ["Three of a kind!", `pays ${round.call.pays} to 1`];
  if (outcome === "win") return ["In between!", `${call.toLowerCase()} ${meaning}`];
  if (outcome === "lose") return ["Not between", `${call.toLowerCase()} missed`];
  return [call, outcome === "push" ? "a push: bets go back" : meaning];
}

/**
 * @param {number} number
 * @param {View<RedDogRound>} view
 * @param {number} draft
 */
function boxPlace(number, view, draft) {
  const seat = view.seats.find((other) => other.seat === number);
  if (!seat)
    return el("div", "seat vacant", spot(0, "Bet"), spot(0, "Raise"), el("div", "plate", "Free box"));
  const box = view.round?.seats.find((other) => other.seat === number);
  const live = box?.result ? undefined : box;
  const drafted = number === view.you?.seat ? draft : 0;
  const place = seatPlace(
    seat,
    view,
    spot(seat.bet || live?.bet || drafted, "Bet", drafted > 0),
    spot(live?.raised ?? 0, live?.answered && !live.raised ? "Stays" : "Raise"),
  );
  if (box?.result) place.append(resultTag(box.result));
  return place;
}

/** @type {Picture<RedDogRound>} */
export const redDog = {
  draw(view, draft) {
    if (!byId("odds").hasChildNodes()) printPaytable(view.rules);
    setMarker(view.round?.call?.row ?? null);
    const cards = view.round?.cards ?? [];
    byId("places").replaceChildren(
      ...[0, 1, 2].map((at) => el("div", "place", cards[at] && card(cards[at]))),
    );
    const [call, meaning] = announcement(view);
    byId("house").replaceChildren(el("b", "", call), " ", el("span", "", meaning));
    const boxes = Array.from({ length: view.capacity }, (_, at) => boxPlace(at + 1, view, draft));
    byId("seats").replaceChildren(...boxes);
  },

  newRound: (stakes) => ({
    finished: false,
    cards: [],
    call: null,
    seats: stakes.map(({ seat, bet }) => ({ seat, bet: bet ?? 0, raised: 0, answered: false, result: null })),
  }),

  advance(round, event) {
    const box = round.seats.find(({ seat }) => seat === event.seat);
    if (event.type === "card") round.cards.push(event.card);
    else if (event.type === "call") round.call = event;
    else if (box && event.type === "result") box.result = event;
    else if (box && event.type === "action") {
      box.raised = event.amount ?? 0;
      box.answered = true;
    }
  },

  question({ round, decision }) {
    const [first, second] = (round?.cards ?? []).map((code) => code.slice(0, -1));
    const choice = decision?.actions.includes("double") ? "Double your bet, or Stay." : "Press Stay to see.";
    return `Will the next card fall between ${first} and ${second}? ${choice}`;
  },

  net: (round, seat) => round.seats.find((box) => box.seat === seat)?.result?.net ?? null,

  obvious: ({ decision }) => (decision?.actions.length === 1 ? "stay" : null),
};
