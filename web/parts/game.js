// A room's game. Views can arrive at any moment, so it follows them at the pace of the reveals.

import { explain } from "../lib/api.js";
import { focusIsLost, h, range, redraw } from "../lib/dom.js";
import { link } from "../lib/place.js";
import { ending, roundTitle, t } from "../lib/text.js";
import { announce, tell } from "./frame.js";
import { history } from "./history.js";
import { Reveal, totalsBefore } from "./reveal.js";
import { Turn } from "./turn.js";

/**
 * @typedef {object} Scene
 * @property {import("../lib/room-link.js").RoomLink} room
 * @property {View} view
 * @property {Presence} presence
 * @property {Child} rematch
 * @property {string[]} [shared]
 */

/** Someone further behind than this jumps to the present. */
const MAX_QUEUED_REVEALS = 4;

export class Game {
  /** @type {Scene | undefined} */
  #scene;
  #shown = { game: 0, rounds: 0 };
  #busy = false;
  /** Whether the last round's cards still lie on the board. */
  #resting = false;
  /** @type {number | null} By this device's own clock, which may be wrong about the time of day. */
  #deadline = null;
  #onSettled;
  #reveal = new Reveal();
  #turn = new Turn(() => void this.#clearBoard());
  #title = h("h1");
  #clock = h("span", { class: "clock", role: "timer" });
  #result = h("section", { class: "result" });
  element = h(
    "div",
    { class: "game" },
    h("div", { class: "spread" }, this.#title, this.#clock),
    this.#reveal.element,
    this.#turn.element,
    this.#result,
  );
  history = h("div");

  /** @param {() => void} onSettled Called when nothing is left to reveal, so that the result may show elsewhere. */
  constructor(onSettled) {
    this.#onSettled = onSettled;
    setInterval(() => this.#tick(), 250);
  }

  /** @param {Scene} scene */
  async show(scene) {
    const left = scene.view.milliseconds_left;
    this.#noticeTimeout(scene);
    if (scene.view !== this.#scene?.view) this.#deadline = left === null ? null : Date.now() + left;
    const joining = !this.#scene;
    this.#scene = scene;
    if (scene.view.game !== this.#shown.game || scene.view.lobby) void this.#reveal.skip();
    if (this.#busy) return;
    this.#busy = true;
    await this.#catchUp(joining).finally(() => {
      this.#busy = false;
    });
    this.#draw(this.#scene);
    this.#onSettled();
  }

  /**
   * Says so if the timer has just played for this seat.
   * @param {Scene} scene
   */
  #noticeTimeout({ view, shared }) {
    const last = this.#scene?.view;
    if (!last || shared || last.seat == null || view.game !== last.game || last.laid || this.#turn.hasSent(last))
      return;
    const laid = view.rounds[last.rounds.length]?.table[last.seat];
    const wasDue = this.#deadline !== null && this.#deadline < Date.now() + 1000;
    if (laid && wasDue && last.hands[last.seat].length > 2) tell(t("timed-out", { one: laid[0], other: laid[1] }));
  }

  /** @param {boolean} joining */
  async #catchUp(joining) {
    while (this.#scene) {
      // A replay of the last game must end before the next is laid out.
      if (this.#scene.view.game !== this.#shown.game) await this.#reveal.skip();
      const { view } = this.#scene;
      if (view.game !== this.#shown.game) [this.#shown, this.#resting] = [{ game: view.game, rounds: 0 }, false];
      const behind = view.rounds.length - this.#shown.rounds;
      if (behind <= 0) return;
      const jump = joining || document.hidden || behind > MAX_QUEUED_REVEALS;
      const index = jump ? view.rounds.length - 1 : this.#shown.rounds;
      const [names, totals] = [view.seats.map(({ name }) => name), totalsBefore(view.rounds, index, view.seats.length)];
      const round = await explain(view.rules, view.rounds[index].table, names).catch(tell);
      [this.#shown.rounds, this.#resting, joining] = [index + 1, Boolean(round), false];
      if (!round) continue;
      // The hands as they were: the new ones would give the cards away before they turn.
      const hands = range(names.length).map((seat) => handBefore(view, index, seat));
      this.#reveal.board.show({
        names,
        scores: totals,
        cards: { deck: view.rules.cards, hands },
        notes: [],
        own: this.#scene.shared ? null : view.seat,
      });
      this.#title.textContent = roundTitle(view.rules, index + 1);
      this.#turn.element.hidden = this.#result.hidden = true;
      if (jump) this.#reveal.rest(round, totals);
      else await this.#reveal.play(round, totals);
    }
  }

  async #clearBoard() {
    await this.#reveal.skip();
    this.#resting = false;
    if (this.#scene && !this.#busy) this.#draw(this.#scene);
  }

  /** @param {Scene} scene */
  #draw({ room, view, presence, rematch, shared }) {
    if (view.lobby) return;
    const names = view.seats.map(({ name }) => name);
    const note = (/** @type {SeatView} */ { ready }, /** @type {number} */ seat) => {
      if (view.finished) return view.winners.includes(seat) ? t("note-winner") : "";
      if (ready) return `✓ ${t("note-ready")}`;
      return presence.away.includes(seat) ? t("note-away") : t("thinking");
    };
    this.#title.textContent = roundTitle(view.rules, view.round);
    this.#reveal.board.show({
      names,
      scores: view.scores,
      cards: { deck: view.rules.cards, hands: view.hands },
      notes: view.seats.map(note),
      winners: view.winners,
      own: shared ? null : view.seat,
    });
    if (view.laid) this.#resting = false;
    if (!this.#resting) {
      this.#reveal.element.classList.remove("still");
      this.#reveal.board.lay(view.seats.map(({ ready }) => ready));
      this.#reveal.say(view.seat == null || (view.laid && !shared) ? t("caption-waiting") : t("caption-choose"));
    }

    this.#turn.element.hidden = view.finished;
    this.#result.hidden = !view.finished;
    if (!view.finished) this.#turn.show(room, view, presence, shared);
    redraw(this.#result, [view.game_id, view.host, view.seat, names, presence.host_away], () => {
      if (!view.finished) return null;
      announce(ending(names, view));
      const won = shared || view.winners.includes(view.seat ?? -1);
      const confetti =
        won &&
        h(
          "div",
          { class: "confetti", "aria-hidden": "true" },
          range(12).map(() => h("i")),
        );
      const tally = view.game > 1 && h("p", {}, t("tally", { wins: view.seats.map(({ wins }) => wins).join(" : ") }));
      return [
        confetti,
        h("h2", {}, ending(names, view)),
        tally,
        h(
          "div",
          { class: "row centred" },
          rematch,
          h("a", { class: "button", href: link(`g/${view.game_id}#from=${room.code}`) }, t("review-game")),
        ),
      ];
    });
    if (view.finished && focusIsLost()) this.#result.querySelector("button")?.focus({ preventScroll: true });
    redraw(this.history, [view.game, view.rounds.length, names], () => history(view.rules, names, view.rounds));
  }

  #tick() {
    const timer = this.#scene?.view.timer ?? 0;
    const seconds =
      this.#deadline === null ? null : Math.min(timer, Math.max(0, Math.ceil((this.#deadline - Date.now()) / 1000)));
    // The turn's own time has begun, and a long reveal must not eat it.
    if (this.#busy && seconds !== null && seconds < timer - 2) void this.#reveal.skip();
    // Early enough for a slow network.
    if (seconds !== null && seconds <= Math.min(2, timer / 2)) this.#turn.hurry();
    this.#clock.hidden = seconds === null;
    this.#clock.classList.toggle("urgent", seconds !== null && seconds <= 5);
    redraw(this.#clock, seconds, () => {
      if (seconds === 5 && this.#scene?.view.seat != null && !this.#scene.view.laid)
        announce(t("seconds-left", { count: seconds }));
      return seconds !== null && t("seconds-left", { count: seconds });
    });
  }
}

/**
 * @param {View} view
 * @param {number} index The round, counted from 0.
 * @param {number} seat
 */
function handBefore({ rules, rounds }, index, seat) {
  const thisDeal = rounds.slice(index - (index % (rules.cards.length / 2)), index);
  return rules.cards.filter((value) => !thisDeal.some(({ table }) => table[seat].includes(value)));
}
