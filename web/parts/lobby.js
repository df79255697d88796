// A room between games: inviting people, taking a seat, and the host's settings.

import { ruleCard } from "../lib/api.js";
import { h, redraw } from "../lib/dom.js";
import { keep, recall } from "../lib/keep.js";
import { link } from "../lib/place.js";
import { isRunning } from "../lib/rooms.js";
import { t } from "../lib/text.js";
import { field, nameInput } from "./fields.js";
import { attempt, button, confirmFirst, tell } from "./frame.js";
import { addBotButton, seatList } from "./seats.js";
import { editSettings } from "./settings.js";

/** @typedef {import("../lib/room-link.js").RoomLink} RoomLink */

/** @param {(name: string) => Promise<void>} join */
export function joinForm(join) {
  const name = nameInput(recall("name") ?? "", { required: true, id: "join-name" });
  const submit = () => {
    keep("name", name.value);
    return join(name.value);
  };
  return h(
    "form",
    { class: "panel row joined", onsubmit: attempt(submit) },
    field(t("your-name"), name),
    h("button", { class: "primary" }, t("take-seat")),
  );
}

/**
 * @param {RoomLink} room
 * @param {View} view
 */
export function stopButton(room, { game }) {
  const stop = () => room.ask("POST", `/games/${game}/stop`, {});
  return button(t("stop-game"), () => confirmFirst(t("stop-game-sure"), t("stop-game"), stop), {
    id: `stop-${room.code}`,
  });
}

/** The seats with their running tally, the settings, and the buttons that change them. */
export class Players {
  #settings = h("p", { class: "aside" });
  element = h("section", { class: "panel stack" });

  /**
   * @param {RoomLink} room
   * @param {View} view
   * @param {Presence} presence
   * @param {Child} start The button that starts a game, or a word on who will.
   */
  show(room, view, presence, start) {
    const running = isRunning(view);
    const seats = view.seats.map(({ name, bot, wins }) => [name, bot, wins]);
    redraw(
      this.element,
      [seats, view.seat, view.host, view.rules, view.timer, view.hints, view.lobby, view.game, running, presence],
      () => {
        ruleCard(view.rules).then(({ preset }) => {
          const timer = view.timer && t("timer-seconds", { count: view.timer });
          this.#settings.textContent = [t(`preset-${preset ?? "custom"}`), timer, view.hints && t("hints-for-all")]
            .filter(Boolean)
            .join(" · ");
        }, tell);
        const detail = (/** @type {number} */ seat) => [
          presence.away.includes(seat) && `${t("note-away")} · `,
          view.game > 0 && t("wins", { wins: view.seats[seat].wins }),
        ];
        const leave =
          !view.host &&
          view.seat != null &&
          !running &&
          button(t("leave-seat"), () => room.ask("DELETE", `/seats/${view.seat}`));
        const hosting = view.host && [
          !running && view.seats.length < 6 && addBotButton(room),
          button(t("settings"), () => editSettings(view, running, (settings) => room.ask("PATCH", "", settings)), {
            id: "settings",
          }),
          running && stopButton(room, view),
        ];
        return [
          h("h2", {}, t("players")),
          seatList(room, view, detail),
          this.#settings,
          h("div", { class: "row" }, hosting, leave),
          start,
          view.lobby && view.game_id && h("a", { href: link(`g/${view.game_id}#from=${room.code}`) }, t("review-last")),
        ];
      },
    );
  }
}
