// One table on the projector: its code, its players and scores, and the teacher's buttons.

import { qrDrawing } from "../lib/backend/questions.js";
import { nullIf } from "../lib/backend/refusal.js";
import { RoomClient } from "../lib/backend/room.js";
import { LiveLink } from "../lib/backend/transport.js";
import { h, put, redraw } from "../lib/dom.js";
import { isRunning } from "../lib/identity.js";
import { link, sharedLink } from "../lib/place.js";
import { roundTitle, t, whoWon } from "../lib/text.js";
import { button } from "../widgets/buttons.js";
import { openDialog } from "../widgets/dialogs.js";
import { qrCode } from "../widgets/share.js";
import { invitation } from "./invitation.js";
import { stopButton } from "./players.js";
import { addBotButton, MAX_SEATS, seatList } from "./seats.js";

/** About as long as the last reveal takes on the phones, so that the projector does not tell who won. */
const SUSPENSE = 8000;

export class ClassTable {
  /** @type {SeenRoom | undefined} */
  view;
  /** @type {number[]} */
  #away = [];
  #inSuspense = false;
  #remove;
  #link;
  #state = h("div", { class: "stack" });
  #offline = h("p", { class: "offline", role: "status", hidden: true }, t("reconnecting"));

  /**
   * @param {{room: string, token: string, number: number}} room
   * @param {() => void} onRemove
   */
  constructor({ room: code, token, number }, onRemove) {
    this.number = number;
    const title = t("table-number", { number });
    this.#remove = button(t("remove-table"), onRemove, { id: `remove-${code}` });
    const enlarge = button(qrCode(qrDrawing(sharedLink(`r/${code}`))), () => openDialog(title, invitation(code)), {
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
    this.room = new RoomClient(code, token);
    this.#link = new LiveLink(this.room, {
      onView: (view) => this.#follow(view),
      onPresence: ({ away }) => {
        this.#away = away;
        this.#draw();
      },
      onOnline: (online) => this.#offline.toggleAttribute("hidden", online),
      onRefused: () => put(this.#state, h("p", {}, t("table-gone")), this.#remove),
    });
  }

  destroy() {
    this.#link.close();
    this.element.remove();
  }

  get lacksPlayers() {
    return (this.view?.seats.length ?? 0) < 2;
  }

  async startIfReady() {
    if (!this.view || this.lacksPlayers || isRunning(this.view)) return;
    await this.room.start().catch(nullIf("conflict"));
  }

  /** @param {SeenRoom} view */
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
      const status = !view.lobby && (playing ? roundTitle(view.rules, view.round) : `★ ${whoWon(names, view)}`);
      const buttons = [
        !this.lacksPlayers &&
          button(view.lobby ? t("start") : t("rematch"), () => this.startIfReady(), {
            class: "primary",
            id: `start-${this.room.code}`,
          }),
        view.seats.length < MAX_SEATS && addBotButton(this.room, view.rules),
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
