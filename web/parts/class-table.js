// One table on the projector: its code, its players and scores, and the teacher's buttons.

import { refusedWith } from "../lib/api.js";
import { h, put, redraw } from "../lib/dom.js";
import { link, sharedLink } from "../lib/place.js";
import { RoomLink } from "../lib/room-link.js";
import { isRunning } from "../lib/rooms.js";
import { ending, roundTitle, t } from "../lib/text.js";
import { button, openDialog } from "./frame.js";
import { stopButton } from "./lobby.js";
import { addBotButton, seatList } from "./seats.js";
import { invitation, qrCode } from "./share.js";

/** About as long as the last reveal takes on the phones, so that the projector does not tell who won. */
const SUSPENSE = 8000;

export class ClassTable {
  /** @type {View | undefined} */
  view;
  /** @type {number[]} */
  #away = [];
  #inSuspense = false;
  #remove;
  #state = h("div", { class: "stack" });
  #offline = h("p", { class: "offline", role: "status", hidden: true }, t("reconnecting"));

  /**
   * @param {{room: string, token: string, number: number}} room
   * @param {() => void} onRemove
   */
  constructor({ room: code, token, number }, onRemove) {
    this.number = number;
    const title = t("table-number", { number });
    this.#remove = button(t("remove-table"), onRemove);
    const enlarge = button(qrCode(sharedLink(`r/${code}`)), () => openDialog(title, invitation(code)), {
      class: "enlarge",
      "aria-label": t("enlarge-code", { table: title }),
    });
    this.element = h(
      "section",
      { class: "panel" },
      h(
        "div",
        {},
        h("h2", {}, title),
        h("a", { class: "code", href: link(`r/${code}`), target: "_blank" }, code),
        enlarge,
      ),
      h("div", {}, this.#offline, this.#state),
    );
    this.room = new RoomLink(code, token, {
      onView: (view) => this.#follow(view),
      onPresence: ({ away }) => {
        this.#away = away;
        this.#draw();
      },
      onOnline: (online) => this.#offline.toggleAttribute("hidden", online),
      onRefused: () => put(this.#state, h("p", {}, t("table-gone")), this.#remove),
    });
  }

  get lacksPlayers() {
    return (this.view?.seats.length ?? 0) < 2;
  }

  async startIfReady() {
    if (!this.view || this.lacksPlayers || isRunning(this.view)) return;
    await this.room.ask("POST", "/games", {}).catch((error) => refusedWith(error, 409) || Promise.reject(error));
  }

  /** @param {View} view */
  #follow(view) {
    const justEnded = view.finished && !view.lobby && this.view && isRunning(this.view);
    this.view = view;
    this.#inSuspense = Boolean(justEnded) || (this.#inSuspense && view.finished);
    if (justEnded)
      setTimeout(() => {
        this.#inSuspense = false;
        this.#draw();
      }, SUSPENSE);
    this.#draw();
  }

  #draw() {
    const [view, away, suspense] = [this.view, this.#away, this.#inSuspense];
    if (!view) return;
    redraw(this.#state, [{ ...view, milliseconds_left: 0 }, away, suspense], () => {
      const playing = isRunning(view) || suspense;
      const detail = (/** @type {number} */ seat) => [
        away.includes(seat) && `${t("note-away")} `,
        view.seats[seat].ready && h("span", { role: "img", "aria-label": t("note-ready") }, "✓ "),
        !view.lobby && h("b", {}, suspense ? "?" : view.scores[seat]),
      ];
      const names = view.seats.map(({ name }) => name);
      const status = !view.lobby && (playing ? roundTitle(view.rules, view.round) : `★ ${ending(names, view)}`);
      const buttons = [
        !this.lacksPlayers &&
          button(view.lobby ? t("start") : t("rematch"), () => this.startIfReady(), {
            class: "primary",
            id: `start-${this.room.code}`,
          }),
        view.seats.length < 6 && addBotButton(this.room),
        !view.seats.length && this.#remove,
        view.game_id && h("a", { href: link(`g/${view.game_id}`), target: "_blank" }, t("review-game")),
      ];
      return [
        status && h("p", {}, h("b", {}, status)),
        seatList(this.room, view, detail),
        !suspense && h("div", { class: "row" }, playing ? stopButton(this.room, view) : buttons),
      ];
    });
  }
}
