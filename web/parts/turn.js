// What a player can do during a game: pick and lay a pair, ask for a hint, or wait.

import { RoomClient } from "../lib/backend/room.js";
import { focusIsLost, h, put, redraw } from "../lib/dom.js";
import { list, t } from "../lib/text.js";
import { button } from "../widgets/buttons.js";
import { HandPicker } from "../widgets/hand-picker.js";
import { announce, toastIfSlow } from "../widgets/messages.js";

/**
 * @typedef {object} Moment
 * @property {RoomClient} room
 * @property {SeenRoom} view
 * @property {Presence} presence
 * @property {number} [seat] The seat that this device has to play now.
 * @property {string[]} [shared] Each seat's token, when one device is passed around.
 */

/** @param {Pick<Moment, "view" | "seat">} moment */
function turnId({ view, seat }) {
  return `${view.game}.${view.round}.${seat}`;
}

/** @param {Moment} moment */
function asSeat({ room, shared, seat }) {
  return shared && seat !== undefined ? new RoomClient(room.code, shared[seat]) : room;
}

export class Turn {
  /** @type {Moment | undefined} */
  #now;
  /** The turn whose player has said that the shared device is in their hands. */
  #handedOver = "";
  /** The last turn for which this page sent a pair, unless that failed. */
  #sent = "";
  #hint = h("p", { class: "hint", "aria-live": "polite" });
  #hintButton = button(t("hint"), () => this.#askHint());
  #picker;
  #waiting = h("div", { class: "stack centred" });
  element = h("section", { class: "turn" });

  /** @param {() => void} onPick */
  constructor(onPick) {
    this.#picker = new HandPicker((cards) => this.#lay(cards), onPick, this.#hintButton);
  }

  destroy() {
    this.#picker.destroy();
  }

  /** @param {Moment} moment */
  show(moment) {
    this.#now = moment;
    const { view, presence, seat } = moment;
    const hadFocus = this.element.contains(document.activeElement) || focusIsLost();
    this.#hintButton.hidden = !view.may_hint;
    if (seat === undefined) redraw(this.#waiting, [view.seats, view.laid, view.host, presence], () => waiting(moment));
    else this.#picker.show(seat, view.hands[seat], turnId(moment));

    const phase = this.#phase(moment);
    if (!redraw(this.element, [turnId(moment), phase], () => this.#content(moment, phase))) return;
    put(this.#hint);
    if (seat === undefined) announce(this.#waiting.firstChild?.textContent ?? "");
    else if (phase !== "sending") announce(t("your-turn", { name: view.seats[seat].name, round: view.round }));
    if (hadFocus && phase === "passing") this.element.querySelector("button")?.focus({ preventScroll: true });
    if (hadFocus && phase === "picking") this.#picker.focus();
  }

  /**
   * A shared device shows a hand only from "I am …" until its pair is laid, whether or not that has arrived.
   * @param {Moment} moment
   * @returns {"waiting" | "passing" | "picking" | "sending"}
   */
  #phase(moment) {
    if (moment.seat === undefined) return "waiting";
    if (!moment.shared) return "picking";
    if (this.#sent === turnId(moment)) return "sending";
    return this.#handedOver === turnId(moment) ? "picking" : "passing";
  }

  /**
   * @param {Moment} moment
   * @param {string} phase
   */
  #content(moment, phase) {
    if (moment.seat === undefined) return this.#waiting;
    if (phase === "picking") return [this.#hint, this.#picker.element];
    const { name } = moment.view.seats[moment.seat];
    if (phase === "sending") return h("div", { class: "stack centred" }, h("p", {}, t("sending-pair", { name })));
    const take = () => {
      this.#handedOver = turnId(moment);
      this.#showAgain();
    };
    const confirm = button(t("it-is-me", { name }), take, { class: "primary" });
    return h("div", { class: "stack centred" }, h("p", {}, t("pass-to", { name })), confirm);
  }

  #showAgain() {
    if (this.#now) this.show(this.#now);
  }

  /** Lays what is picked, before the timer lays something else. */
  layPicked() {
    if (this.#now && this.#phase(this.#now) === "picking" && this.#sent !== turnId(this.#now)) this.#picker.confirm();
  }

  /** @param {SeenRoom} view */
  hasSent(view) {
    return this.#sent === turnId({ view, seat: view.seat ?? undefined });
  }

  /** @param {Pair} cards */
  async #lay(cards) {
    const moment = this.#now;
    if (!moment) return;
    this.#sent = turnId(moment);
    this.#handedOver = "";
    this.#showAgain();
    try {
      await toastIfSlow(asSeat(moment).lay({ game: moment.view.game, round: moment.view.round, cards }));
    } catch (error) {
      this.#sent = "";
      this.#showAgain();
      throw error;
    }
  }

  async #askHint() {
    const asked = this.#now;
    if (!asked) return;
    put(this.#hint, t("thinking"));
    const answer = asSeat(asked).hint();
    const { cards, sentences } = await answer.finally(() => put(this.#hint));
    if (this.element.hidden || !this.#now || turnId(this.#now) !== turnId(asked)) return;
    put(this.#hint, sentences.join(" "));
    this.#picker.pick(cards);
  }
}

/** @param {Moment} moment */
function waiting({ room, view, presence, shared }) {
  const thinking = [...view.seats.keys()].filter((seat) => !view.seats[seat].ready);
  const names = list(thinking.map((seat) => view.seats[seat].name));
  let line = t("watching", { names });
  // On a shared device `laid` is the first child's pair, and any of them may be looking.
  if (shared) line = t("all-laid-waiting", { names });
  else if (view.laid) line = t("laid-waiting", { one: view.laid[0], other: view.laid[1], names });

  const mayUnfreeze = view.host || (view.seat != null && presence.host_away);
  const stuck = mayUnfreeze ? thinking.filter((seat) => presence.away.includes(seat)) : [];
  const standIn = (/** @type {number} */ seat) =>
    button(t("bot-for", { name: view.seats[seat].name }), () => room.changeSeat(seat, { bot: "greedy" }));
  return [h("p", {}, line), stuck.map(standIn)];
}
