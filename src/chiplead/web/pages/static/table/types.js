/** The shapes that the room sends. */

/**
 * @typedef {{min: number, max: number, step: number}} Range
 * @typedef {{id: string | number, actions: string[], amounts: Record<string, Range | undefined>}} Decision
 * @typedef {{outcome: string, net: number}} Result
 * @typedef {{kind: string, spread: number | null, pays: number | null, row: number | null}} Call
 * @typedef {{code: string, message: string}} Refusal
 */

/**
 * @typedef {object} Seat
 * @property {number} seat
 * @property {string} name
 * @property {boolean} bot
 * @property {number} chips The stack, without stakes.
 * @property {number | null} bet For the coming round; null too if it is another's secret.
 * @property {boolean} [secret]
 * @property {boolean} away
 * @property {boolean} leaving
 * @property {boolean} waiting The table waits for this seat.
 * @property {number | null} overdue_in Where no clock runs: seconds until the others may play on without it.
 */

/**
 * @typedef {object} OwnSeat
 * @property {number} seat
 * @property {number | null} last_bet
 * @property {number} [secret_bets] Those left.
 * @property {boolean} away
 * @property {boolean} can_clear
 * @property {boolean} broke
 * @property {string | null} missed What the house last did for you: an action, or "sit out".
 */

/**
 * @typedef {object} Hand
 * @property {string[]} cards
 * @property {string} total
 * @property {number | null} stake Null under another's secret bet, as are the seat's bet and insurance.
 * @property {boolean} doubled
 * @property {boolean} [surrendered]
 * @property {number | null} blackjack_wins
 * @property {Result | null} result
 */

/**
 * @typedef {object} BlackjackSeat
 * @property {number} seat
 * @property {number | null} bet
 * @property {boolean} [secret]
 * @property {boolean} [uncovered] The page's own note, between the reveal and the payout.
 * @property {number | null} insurance
 * @property {boolean} [insured] Says so where the amount is hidden.
 * @property {number | null} insurance_net
 * @property {number | null} net
 * @property {Hand[]} hands
 */

/**
 * @typedef {object} BlackjackRound
 * @property {boolean} finished
 * @property {{cards: string[], total: string}} dealer
 * @property {{seat: number, hand: number} | null} turn
 * @property {BlackjackSeat[]} seats
 */

/**
 * @typedef {{seat: number, bet: number, raised: number, answered: boolean, result: Result | null}} Box
 * @typedef {{finished: boolean, cards: string[], call: Call | null, seats: Box[]}} RedDogRound
 */

/**
 * The settings that the page prints; each game sends its own share of them.
 * @typedef {object} Rules
 * @property {number} min_bet
 * @property {number} max_bet
 * @property {number} bet_step
 * @property {string} blackjack_pays
 * @property {boolean} dealer_hits_soft_17
 * @property {boolean} insurance
 * @property {string} surrender
 * @property {number[]} spread_pays
 * @property {number} three_of_a_kind_pays
 */

/**
 * @typedef {object} Standing
 * @property {number} seat
 * @property {number} rank Shared on ties.
 * @property {number} chips Before this hand.
 * @property {"in" | "out" | "waiting" | "through"} state A waiting seat sits out a playoff.
 * @property {number | null} lead Over the nearest rival across the line; negative from below it.
 * @property {boolean} in_danger Of this hand's knockout, as things stand.
 * @property {"broke" | "knockout" | "left" | "playoff" | "rank" | null} out_by
 * @property {number | null} out_in The hand.
 */

/**
 * A leaderboard's whole field. `cut` is the stack at the last place that advances.
 * @typedef {{rank: number | null, of: number, advance: number, cut: number}} Field
 */

/**
 * During a playoff the hands, the places and the standings are the playoff's.
 * @typedef {object} Tournament
 * @property {string} id
 * @property {string} stage
 * @property {boolean} playoff
 * @property {"knockout" | "place" | "title" | null} playoff_for
 * @property {number} hand
 * @property {number} hands
 * @property {number} advance Places that go on; 0 when the whole field is ranked together.
 * @property {number} line Standings above the line: those who advance, or on a knockout hand those who are safe.
 * @property {boolean} knockout_now
 * @property {boolean} final
 * @property {"second chance" | "attempt" | "wild card" | null} reprieve What is left for those who lose here.
 * @property {number[]} knockouts The hands after which the shortest stack is out.
 * @property {number | null} button
 * @property {boolean} paused
 * @property {boolean} held Play has stopped, because everyone who is still in is away.
 * @property {boolean} finished
 * @property {boolean} cancelled The host has ended the tournament early.
 * @property {Standing[]} standings Best first.
 */

/**
 * Each type of event carries only the fields that it needs.
 * @typedef {Call & Result & {
 *   type: string, seat: number | null, hand: number, verb: string, amount: number | null,
 *   by_house: boolean, seats: number[], card: string, total: string, totals: string[], chips: number,
 *   tournament: Tournament, stacks: {seat: number, chips: number}[],
 *   secret?: boolean, bet: number, insurance: number, stakes: number[],
 * }} TableEvent
 */

/**
 * @template [Round=unknown]
 * @typedef {object} View
 * @property {number} sequence
 * @property {Rules} rules
 * @property {number} capacity
 * @property {string} commitment
 * @property {number} hand
 * @property {"betting" | "playing"} phase
 * @property {{seconds: number, left: number} | null} clock
 * @property {Seat[]} seats
 * @property {OwnSeat | null} you
 * @property {"removed" | "away" | null} unseated Why the viewer lost their seat at a practice table.
 * @property {Decision | null} decision
 * @property {Round | null} round
 * @property {Tournament | null} tournament
 * @property {TableEvent[]} [events]
 * @property {number[]} [pace] The milliseconds for each event.
 */

/**
 * All that the page needs to know about one game.
 * @template [Round=any]
 * @typedef {object} Picture
 * @property {(view: View<Round>, draft: number) => void} draw `draft` is the bet not yet confirmed.
 * @property {(stakes: {seat: number, bet: number | null, secret?: boolean}[]) => Round} newRound
 * @property {(round: Round, event: TableEvent) => void} advance Shows one more event in the round.
 * @property {(view: View<Round>) => string} question Your decision in the round, in words.
 * @property {(round: Round, seat: number) => number | null} net What a seat made of the round.
 * @property {(round: Round) => {seat: number, bet: number}[]} [revealed] Its secret bets, once it is paid.
 * @property {(view: View<Round>) => string | null} obvious The key to light up, if there is one.
 */

export {};
