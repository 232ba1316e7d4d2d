/** @import {Picture, Tournament, View} from "./types.js" */
import { blackjack } from "./blackjack.js";
import { Clock } from "./clock.js";
import { Connection } from "./connection.js";
import { actionOf, Console } from "./console.js";
import { byId } from "./dom.js";
import { Hints } from "./hints.js";
import { nextStep } from "./prompt.js";
import { Queue } from "./queue.js";
import { redDog } from "./red-dog.js";
import { drawScoreboard } from "./scoreboard.js";
import { newHandWords } from "./standing.js";
import { Usher } from "./usher.js";
import { Voice } from "./voice.js";
import { Witness } from "./witness.js";
import { tell } from "./words.js";

/** @type {Record<string, Picture>} */
const PICTURES = { blackjack, "red-dog": redDog };

const table = byId("table");
const picture = PICTURES[table.dataset.game ?? ""];
const clock = new Clock();
const voice = new Voice();
const hints = new Hints(table.dataset.table ?? "", actionOf);
const witness = new Witness(table.dataset.table ?? "");
const usher = table.dataset.tournament
  ? new Usher(table.dataset.tournament, table.dataset.table ?? "")
  : null;

/** @type {View | null} What the table shows, which trails the room while events play. */
let shown = null;
/** @type {View | null} The room's last word, or null while the connection is down. */
let latest = null;
/** The tournament hand last announced. */
let announced = "";
let hadSeat = false;

/** Your keys stay live while others' moves play, as long as your own decision is still the same. */
function inStep() {
  return shown === latest || Boolean(shown?.decision && shown.decision.id === latest?.decision?.id);
}

function drawKeys() {
  if (shown) keys.show(shown, inStep(), picture.obvious(shown));
  hints.show(inStep() ? shown : null);
  table.dataset.state = !latest ? "offline" : shown === latest ? "settled" : "showing";
}

function draw() {
  if (!shown) return;
  drawKeys();
  const draft = shown.decision?.amounts.bet ? keys.draft : 0;
  picture.draw(shown, draft);
  drawScoreboard(shown, draft);
  clock.draw();
}

/**
 * Announces each hand once, whether its event comes first or only a view, as after a reconnection.
 * @param {Tournament | null} tournament
 * @param {View} view
 */
function announce(tournament, view) {
  if (!tournament || tournament.finished) return;
  const hand = `${tournament.playoff} ${tournament.hand}`;
  if (hand !== announced) voice.comment(newHandWords(tournament, view.you?.seat));
  announced = hand;
}

const keys = new Console({
  act(action) {
    voice.warn("");
    const seed = shown && action.startsWith("bet") ? witness.seedFor(shown) : undefined;
    connection.send({ decision: shown?.decision?.id, action, seed });
    hints.acted(action);
  },
  command(name) {
    voice.warn("");
    connection.command(name);
  },
  edited() {
    voice.warn("");
    draw();
  },
});

const queue = new Queue(picture, {
  hear(event, view) {
    if (event.type === "hand") announce(event.tournament, view);
    const line = tell(event, view);
    if (!line) return;
    voice.comment(line);
    // Card by card is right for the ear, but too quick for the eye.
    if (!inStep() && event.type !== "card") voice.show(line);
  },
  watch(scene) {
    shown = scene;
    draw();
  },
  settle(view) {
    shown = view;
    draw();
    announce(view.tournament, view);
    if (inStep()) voice.prompt(nextStep(view, picture, hadSeat));
    if (view === latest) usher?.follow(view);
    document.dispatchEvent(new CustomEvent("room:change"));
  },
});

const connection = new Connection(table.dataset.table ?? "", {
  view(view, fresh) {
    if (fresh || !view.decision || view.decision.id !== latest?.decision?.id) voice.warn("");
    latest = view;
    hadSeat ||= Boolean(view.you);
    hints.expect(view);
    witness.see(view);
    clock.set(view.clock);
    if (view.events?.length) drawKeys();
    queue.add(view, fresh);
  },
  refused({ message }) {
    witness.refused();
    voice.warn(message);
  },
  lost(forGood) {
    latest = null;
    clock.set(null);
    voice.warn(
      forGood ? "This table has closed. Find another on the home page." : "Connection lost. Reconnecting…",
    );
    drawKeys();
  },
});
