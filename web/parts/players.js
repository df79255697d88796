// A room's seats with their running tally, its settings, and the buttons that change them.

import { ruleCard } from "../lib/backend/questions.js";
import { h, redraw } from "../lib/dom.js";
import { isRunning, mayStart } from "../lib/game-state.js";
import { reviewPathFromRoom } from "../lib/links.js";
import { link } from "../lib/location.js";
import { t } from "../lib/text.js";
import { button } from "../widgets/buttons.js";
import { confirmFirst } from "../widgets/dialogs.js";
import { dock } from "../widgets/dock.js";
import { showToast } from "../widgets/messages.js";
import { splitOffer, suitsSplit } from "../widgets/offers.js";
import { downloadButton } from "../widgets/output.js";
import { addBotButton, MAX_SEATS, seatList } from "./seats.js";
import { editSettings } from "./settings.js";

/** @typedef {import("../lib/backend/room.js").RoomClient} RoomClient */

/**
 * @param {RoomClient} room
 * @param {RoomView} view
 */
function stopButton(room, { game }) {
  const ask = () => confirmFirst(t("stop-game-sure"), t("stop-game"), () => room.stop(game));
  return button(t("stop-game"), ask, { id: `stop-${room.code}` });
}

/**
 * @typedef {object} Company
 * @property {RoomClient} room
 * @property {SeenRoom} view
 * @property {Presence} presence
 * @property {boolean} isShared Whether one device is passed around.
 * @property {boolean} inLobby Whether the page shows no game.
 */

export class Players {
  #settings = h("p", { class: "aside" });
  #onLeave;
  element = h("section", { class: "panel stack" });
  /** For the lobby. */
  start = dock("start");

  /** @param {() => unknown} onLeave */
  constructor(onLeave) {
    this.#onLeave = onLeave;
  }

  /** @param {Company} company */
  show(company) {
    const { room, view, presence, isShared, inLobby } = company;
    const seats = view.seats.map(({ name, bot, wins }) => [name, bot, wins]);
    const settings = [view.rules, view.timer, view.hints, view.work_it_out];
    const state = [room.token, seats, view.seat, view.host, settings, view.game, view.finished, presence, inLobby];
    redraw(this.element, state, () => {
      this.#describeSettings(view).catch(showToast);
      const detail = (/** @type {number} */ seat) => [
        presence.away.includes(seat) && `${t("note-away")} · `,
        view.game > 0 && t("wins", { wins: view.seats[seat].wins }),
      ];
      const offersSplit = view.host && !isRunning(view) && suitsSplit(view.seats.length, view.rules.same);
      return [
        h("h2", {}, t("players")),
        seatList(room, view, isShared, detail),
        this.#settings,
        h("div", { class: "row" }, view.host ? hostButtons(room, view) : this.#guestButtons(company)),
        offersSplit && splitOffer(() => room.configure({ rules: { ...view.rules, same: "split" } })),
        inLobby && view.game_id && view.rounds.length > 0 && button(t("last-game"), () => openLastGame(room, view)),
        isRunning(view) &&
          button(t("download-so-far"), async () => downloadButton(await room.record(view.game)).click()),
      ];
    });
    redraw(this.start, state, () => inLobby && startButton(company));
  }

  /** @param {SeenRoom} view */
  async #describeSettings({ rules, timer, hints, work_it_out }) {
    const { preset } = await ruleCard(rules);
    const parts = [t(`preset-${preset ?? "custom"}`)];
    if (work_it_out) parts.push(t("work-it-out-short"));
    if (timer) parts.push(t("timer-seconds", { count: timer }));
    if (hints) parts.push(t("hints-for-all"));
    this.#settings.textContent = parts.join(" · ");
  }

  /** @param {Company} company */
  #guestButtons({ room, view, presence }) {
    if (view.seat == null) return null;
    const takeOver = async () => {
      await room.takeOver();
      showToast(t("took-over"));
    };
    const askFirst = () => confirmFirst(t("leave-running-sure"), t("leave-seat"), this.#onLeave);
    return [
      button(t("leave-seat"), isRunning(view) ? askFirst : this.#onLeave),
      presence.host_away && button(t("take-over"), takeOver),
    ];
  }
}

/**
 * @param {RoomClient} room
 * @param {SeenRoom} view
 */
function hostButtons(room, view) {
  const running = isRunning(view);
  const edit = () => editSettings(view, running, (settings) => room.configure(settings));
  return [
    !running && view.seats.length < MAX_SEATS && addBotButton(room, view.rules),
    button(t("settings"), edit, { id: "settings" }),
    running && stopButton(room, view),
  ];
}

/**
 * The button that starts a game, or a word on who will.
 * @param {Company} company
 */
function startButton({ room, view, presence }) {
  if (view.table || !mayStart(view, presence)) return h("p", { class: "aside" }, t("host-starts"));
  if (view.seats.length < 2) return h("p", { class: "aside" }, t("needs-two"));
  return button(t("start"), () => room.start(), { class: "primary big", id: "start" });
}

/**
 * The room has its last game, even one that was stopped, or deleted from this device's list.
 * @param {RoomClient} room
 * @param {RoomView} view
 */
async function openLastGame(room, { game }) {
  const ending = await room.ending(game);
  if (ending) location.assign(link(reviewPathFromRoom(ending, room.code)));
}
