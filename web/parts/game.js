// A room's game. Views can arrive at any moment, so it follows them at the pace of the reveals.

import { explain } from "../lib/backend/questions.js";
import { RoomClient } from "../lib/backend/room.js";
import { focusIsLost, h, redraw } from "../lib/dom.js";
import { isRunning } from "../lib/identity.js";
import { link } from "../lib/location.js";
import { roundTitle, t, whoWon } from "../lib/text.js";
import { button, downloadButton } from "../widgets/buttons.js";
import { Clock, URGENT } from "../widgets/clock.js";
import { earlierRounds } from "../widgets/history.js";
import { announce, showToast } from "../widgets/messages.js";
import { confetti, tally } from "../widgets/result.js";
import { Reveal, totalsBefore } from "../widgets/reveal.js";
import { Sums } from "./sums.js";
import { Turn } from "./turn.js";

/** @typedef {import("./following.js").Followed} Followed */

/**
 * @typedef {object} Scene
 * @property {RoomClient} room
 * @property {SeenRoom} view The room now, which may have moved on from `game`.
 * @property {Presence} presence
 * @property {Followed} game
 * @property {boolean} mayRestart Whether this player can start the next game now.
 * @property {string[]} [shared] Each seat's token, when one device is passed around.
 */

/**
 * @typedef {object} Callbacks
 * @property {() => void} settled Nothing is left to reveal, so the result may show elsewhere.
 * @property {() => void} goOn
 * @property {() => Promise<void>} [playAgain]
 * @property {() => void} [leavePage] Without it, no link leads away, as a pupil's phone must stay with its class.
 */

/** Someone further behind than this jumps to the present. */
const MAX_QUEUED_REVEALS = 4;

/** Picked cards are laid this many seconds before the timer runs out, which is early enough for a slow network. */
const LAST_CALL = 2;

export class GamePanel {
  /** @type {Scene | undefined} */
  #scene;
  /** How many of the game's rounds have been revealed here. */
  #revealed = 0;
  #isRevealing = false;
  /** Whether the last round's cards still lie on the board. */
  #isResting = false;
  #isDestroyed = false;
  #lastSeconds = 0;
  #on;
  #reveal = new Reveal();
  #sums = new Sums(this.#reveal);
  #turn = new Turn(() => void this.#clearBoard());
  #clock = new Clock((seconds) => this.#tick(seconds));
  #title = h("h1");
  #nextGame = h("div", { class: "next-game", role: "status" });
  #head = h(
    "div",
    { class: "game-head" },
    h("div", { class: "spread" }, this.#title, this.#clock.element),
    this.#nextGame,
  );
  #result = h("section", { class: "result", hidden: true });
  #below = [this.#sums.element, this.#turn.element, this.#result];
  element = h("div", { class: "game" }, this.#head, this.#reveal.element, this.#below);
  history = h("div");

  /** @param {Callbacks} on */
  constructor(on) {
    this.#on = on;
  }

  destroy() {
    this.#isDestroyed = true;
    this.#sums.skip();
    this.#reveal.destroy();
    this.#turn.destroy();
    this.#clock.destroy();
  }

  /** @param {Scene} scene Always of the same game. */
  async show(scene) {
    const before = this.#scene;
    this.#scene = scene;
    if (scene.view !== before?.view) {
      if (before) this.#ownUpToTimer(before, scene);
      this.#clock.set(scene.view.milliseconds_left, scene.view.timer ?? 0);
    }
    this.element.classList.toggle("crowded", scene.game.names.length > 3);
    this.#drawNextGame(scene);
    if (this.#isRevealing) return;

    this.#isRevealing = true;
    await this.#catchUp(!before);
    this.#isRevealing = false;
    if (this.#isDestroyed) return;
    this.#draw(this.#scene);
    this.#on.settled();
  }

  /**
   * Says so if the timer has just played for this seat.
   * @param {Scene} before
   * @param {Scene} now
   */
  #ownUpToTimer({ view: last }, { view, shared }) {
    if (shared || last.seat == null || view.game !== last.game || last.laid || this.#turn.hasSent(last)) return;
    const laid = view.rounds[last.rounds.length]?.table[last.seat];
    const wasDue = this.#clock.seconds !== null && this.#clock.seconds <= 1;
    if (laid && wasDue && last.hands[last.seat].length > 2) showToast(t("timed-out", { one: laid[0], other: laid[1] }));
  }

  /** @param {boolean} hasJustArrived */
  async #catchUp(hasJustArrived) {
    while (this.#scene && !this.#isDestroyed) {
      const { game } = this.#scene;
      const behind = game.state.rounds.length - this.#revealed;
      if (behind <= 0) return;
      const jumps = hasJustArrived || document.hidden || behind > MAX_QUEUED_REVEALS;
      const index = jumps ? game.state.rounds.length - 1 : this.#revealed;
      this.#revealed = index + 1;
      hasJustArrived = false;
      await this.#revealRound(this.#scene, index, !jumps);
    }
  }

  /**
   * @param {Scene} scene
   * @param {number} index
   * @param {boolean} animated
   */
  async #revealRound(scene, index, animated) {
    const { game, shared } = scene;
    const { names, state } = game;
    const round = await explain(state.rules, state.rounds[index].table, names).catch(showToast);
    this.#isResting = Boolean(round);
    if (!round || this.#isDestroyed) return;
    await this.#reveal.skip();
    const totals = totalsBefore(state.rounds, index);
    // The hands as they were: the new ones would give the cards away before they turn.
    const hands = names.map((_, seat) => handBefore(state, index, seat));
    const cards = { deck: state.rules.cards, hands };
    this.#reveal.board.show({ names, scores: totals, cards, own: shared ? null : game.seat });
    this.#title.textContent = roundTitle(state.rules, index + 1);
    this.#turn.element.hidden = true;
    const which = { game: game.number, round: index + 1 };
    const wasAsked = await this.#sums.ask(solvers(scene, animated), which, round.table);
    if (this.#isDestroyed) return;
    if (animated || wasAsked) await this.#reveal.play(round, totals, wasAsked);
    else this.#reveal.rest(round, totals);
  }

  async #clearBoard() {
    await this.#reveal.skip();
    this.#isResting = false;
    if (this.#scene && !this.#isRevealing) this.#draw(this.#scene);
  }

  /** @param {Scene} scene */
  #draw(scene) {
    const { names, state, ending } = scene.game;
    this.#title.textContent = roundTitle(state.rules, state.rounds.length + (ending ? 0 : 1));
    this.#turn.element.hidden = Boolean(ending);
    this.#result.hidden = !ending;
    if (ending) this.#drawEnding(scene, ending);
    // Otherwise the game is over, and its end is on the way.
    else if (scene.view === state) this.#drawTurn(scene);
    const explainRound = (/** @type {Pair[]} */ table) => explain(state.rules, table, names);
    redraw(this.history, [state.rounds.length, names], () => earlierRounds(names, state.rounds, explainRound));
  }

  /**
   * @param {Scene} scene
   * @param {string[]} notes
   */
  #drawBoard({ game, shared }, notes) {
    const { names, state, ending } = game;
    const cards = { deck: state.rules.cards, hands: state.hands };
    const own = shared ? null : game.seat;
    this.#reveal.board.show({ names, scores: state.scores, cards, notes, winners: ending?.state.winners, own });
  }

  /** @param {Scene} scene */
  #drawTurn(scene) {
    const { room, view, presence, shared } = scene;
    const notes = view.seats.map(({ ready }, seat) => {
      if (ready) return `✓ ${t("note-ready")}`;
      return presence.away.includes(seat) ? t("note-away") : t("thinking");
    });
    this.#drawBoard(scene, notes);
    if (view.laid) this.#isResting = false;
    if (!this.#isResting) {
      this.#reveal.element.classList.remove("still");
      this.#reveal.board.lay(view.seats.map(({ ready }) => ready));
      this.#reveal.say(seatToPlay(view, shared) === undefined ? t("caption-waiting") : t("caption-choose"));
    }
    this.#turn.show({ room, view, presence, shared, seat: seatToPlay(view, shared) });
  }

  /**
   * @param {Scene} scene
   * @param {Ending} ending
   */
  #drawEnding(scene, { game_id, record, state }) {
    const { room, view, game, mayRestart, shared } = scene;
    const notes = game.names.map((_, seat) => (state.winners.includes(seat) ? t("note-winner") : ""));
    this.#drawBoard(scene, notes);
    const sentence = whoWon(game.names, state);
    if (!this.#result.hasChildNodes()) {
      announce(sentence);
      if (shared || state.winners.includes(game.seat ?? -1)) this.element.append(confetti());
    }
    const wins = view.seats.map(({ name, wins }) => [name, wins]);
    redraw(this.#result, [sentence, wins, mayRestart, isRunning(view)], () => {
      const { playAgain, leavePage } = this.#on;
      const onward =
        mayRestart && playAgain
          ? button(t("rematch"), playAgain, { class: "primary big", id: "start" })
          : button(t("go-on"), this.#on.goOn, { class: "primary big", id: "go-on" });
      const address = link(`g/${game_id}#from=${room.code}`);
      const review = h("a", { class: "button", href: address, onclick: leavePage }, t("review-game"));
      const keepsake = leavePage && (state.reviewable ? review : downloadButton(record));
      // A class's table seats other pupils in each game.
      const hasTally = game.number > 1 && !view.table;
      return [
        h("h2", {}, sentence),
        hasTally && tally(view.seats),
        h("div", { class: "row centred" }, onward, keepsake),
      ];
    });
    if (focusIsLost()) this.#result.querySelector("button")?.focus({ preventScroll: true });
  }

  /**
   * A later game shows beside this one's end, and stays in view with its timer.
   * @param {Scene} scene
   */
  #drawNextGame({ view, game, shared }) {
    const hasStarted = view.game > game.number && isRunning(view);
    const waits = hasStarted && seatToPlay(view, shared) !== undefined;
    this.#head.classList.toggle("pinned", hasStarted || view.milliseconds_left !== null);
    redraw(this.#nextGame, [hasStarted, waits], () => {
      if (!hasStarted) return null;
      const join = button(t("join-next"), this.#on.goOn, { class: "primary small" });
      return [h("span", {}, waits ? t("next-game-waits") : t("next-game-started")), join];
    });
  }

  /** @param {number} seconds */
  #tick(seconds) {
    if (!this.#scene) return;
    const { view, game, shared } = this.#scene;
    const waits = seatToPlay(view, shared) !== undefined;
    if (waits && seconds === URGENT && this.#lastSeconds !== URGENT) announce(t("seconds-left", { count: seconds }));
    this.#lastSeconds = seconds;
    if (view.game !== game.number) return;
    const turn = view.timer ?? 0;
    // This page has fallen behind: the turn's own time has begun, and a reveal must not eat it.
    if (this.#isRevealing && waits && seconds < turn - 2) {
      this.#sums.skip();
      void this.#reveal.skip();
    }
    if (seconds <= Math.min(LAST_CALL, turn / 2)) this.#turn.layPicked();
  }
}

/**
 * Those at this device who are to work out the round that is next to be shown.
 * @param {Scene} scene
 * @param {boolean} isInStep Whether the page has shown the round before it.
 * @returns {import("./sums.js").Solver[]}
 */
function solvers({ room, view, game, shared }, isInStep) {
  // Someone who has played on elsewhere has seen the points.
  const hasGoneOn = view.game !== game.number || (!isInStep && view.laid);
  if (!view.work_it_out || hasGoneOn) return [];
  if (!shared) return game.seat === null ? [] : [{ seat: game.seat, room }];
  const all = shared.map((token, seat) => ({ seat, name: game.names[seat], room: new RoomClient(room.code, token) }));
  return all.filter(({ seat, room }) => room.token && !view.seats[seat]?.bot);
}

/**
 * The first of this device's seats that has yet to lay.
 * @param {SeenRoom} view
 * @param {string[]} [shared]
 */
function seatToPlay(view, shared) {
  const isOurs = (/** @type {number} */ seat) => (shared ? shared[seat] && !view.seats[seat].bot : seat === view.seat);
  return [...view.seats.keys()].find((seat) => isOurs(seat) && !view.seats[seat].ready);
}

/**
 * @param {Followed["state"]} state
 * @param {number} index The round, counted from 0.
 * @param {number} seat
 */
function handBefore({ rules, rounds }, index, seat) {
  const roundsInDeal = rules.cards.length / 2;
  const earlierInDeal = rounds.slice(index - (index % roundsInDeal), index);
  const played = earlierInDeal.flatMap(({ table }) => table[seat]);
  return rules.cards.filter((value) => !played.includes(value));
}
