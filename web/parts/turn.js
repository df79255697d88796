// What a player can do during a game: pick and lay a pair, ask for a hint, or wait.

import { insist } from "../lib/api.js";
import { focusIsLost, h, put, redraw } from "../lib/dom.js";
import { list, t } from "../lib/text.js";
import { announce, button } from "./frame.js";
import { Hand } from "./hand.js";

/** @typedef {import("../lib/room-link.js").RoomLink} RoomLink */

export class Turn {
  /** @type {{room: RoomLink, view: View, token: string | undefined} | undefined} */
  #now;
  /** The turn whose player has said that the shared device is in their hands. */
  #handedOver = "";
  /** The last turn for which this page sent a pair, unless that failed. */
  #sent = "";
  #hint = h("p", { class: "hint", "aria-live": "polite" });
  #hintButton = button(t("hint"), () => this.#askHint());
  #hand;
  #waiting = h("div", { class: "stack centred" });
  element = h("section", { class: "turn" });

  /** @param {() => void} onPick */
  constructor(onPick) {
    this.#hand = new Hand((cards) => this.#lay(cards), onPick, this.#hintButton);
  }

  /**
   * @param {RoomLink} room
   * @param {View} view
   * @param {Presence} presence
   * @param {string[]} [shared] Each seat's token, when one device is passed around.
   */
  show(room, view, presence, shared) {
    const thinking = [...view.seats.keys()].filter((seat) => !view.seats[seat].ready);
    const seat = thinking.find((seat) => (shared ? shared[seat] : seat === view.seat));
    const turn = `${view.game}.${view.round}.${seat}`;
    const covered = shared && this.#handedOver !== turn;
    this.#now = { room, view, token: shared && seat !== undefined ? shared[seat] : room.token };
    this.#hintButton.hidden = !view.may_hint;

    const hadFocus = this.element.contains(document.activeElement) || focusIsLost();
    if (seat === undefined)
      redraw(this.#waiting, [thinking, view.laid, view.seats, presence], () => waiting(room, view, presence, thinking));
    else this.#hand.show(seat, view.hands[seat], turn);
    let fresh = false;
    redraw(this.element, [turn, covered], () => {
      fresh = true;
      put(this.#hint);
      if (seat === undefined) return this.#waiting;
      const name = view.seats[seat].name;
      if (!covered) return [this.#hint, this.#hand.element];
      const take = () => {
        this.#handedOver = turn;
        if (this.#now) this.show(room, this.#now.view, presence, shared);
      };
      return h(
        "div",
        { class: "stack centred" },
        h("p", {}, t("pass-to", { name })),
        button(t("it-is-me", { name }), take, { class: "primary" }),
      );
    });
    if (!fresh) return;
    announce(
      seat === undefined
        ? (this.#waiting.firstChild?.textContent ?? "")
        : t("your-turn", { name: view.seats[seat].name, round: view.round }),
    );
    if (hadFocus && covered) this.element.querySelector("button")?.focus({ preventScroll: true });
    else if (hadFocus && seat !== undefined) this.#hand.focus();
  }

  /** Lays what is picked, before the timer lays something else. */
  hurry() {
    if (this.#hand.element.isConnected && this.#now && !this.hasSent(this.#now.view)) this.#hand.confirm();
  }

  /** @param {View} view */
  hasSent(view) {
    return this.#sent === `${view.game}.${view.round}.${this.#now?.token}`;
  }

  /** @param {Pair} cards */
  #lay(cards) {
    if (!this.#now) return;
    const { room, view, token } = this.#now;
    this.#sent = `${view.game}.${view.round}.${token}`;
    return insist("POST", `api/rooms/${room.code}/moves`, { game: view.game, round: view.round, cards }, token).catch(
      (error) => {
        this.#sent = "";
        throw error;
      },
    );
  }

  async #askHint() {
    const asked = this.#now;
    if (!asked) return;
    put(this.#hint, t("thinking"));
    const { cards, sentences } = await insist(
      "GET",
      `api/rooms/${asked.room.code}/hint`,
      undefined,
      asked.token,
    ).finally(() => put(this.#hint));
    if (this.element.hidden || asked.view.round !== this.#now?.view.round || asked.token !== this.#now.token) return;
    put(this.#hint, sentences.join(" "));
    this.#hand.pick(cards);
  }
}

/**
 * @param {RoomLink} room
 * @param {View} view
 * @param {Presence} presence
 * @param {number[]} thinking
 */
function waiting(room, view, presence, thinking) {
  const names = list(thinking.map((seat) => view.seats[seat].name));
  const line = view.laid
    ? t("laid-waiting", { one: view.laid[0], other: view.laid[1], names })
    : t("watching", { names });
  const mayUnfreeze = view.host || (view.seat != null && presence.host_away);
  const stuck = mayUnfreeze ? thinking.filter((seat) => presence.away.includes(seat)) : [];
  const standIn = (/** @type {number} */ seat) =>
    button(t("bot-for", { name: view.seats[seat].name }), () => room.ask("PATCH", `/seats/${seat}`, { bot: "greedy" }));
  return [h("p", {}, line), stuck.map(standIn)];
}
