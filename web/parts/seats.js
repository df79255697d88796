// The list of a room's seats, with what the host can do to each.

import { h } from "../lib/dom.js";
import { sharedLink } from "../lib/place.js";
import { identityIn, isRunning } from "../lib/rooms.js";
import { t } from "../lib/text.js";
import { nameTag } from "./card.js";
import { field, nameInput } from "./fields.js";
import { attempt, button, openDialog } from "./frame.js";
import { copyable, qrCode } from "./share.js";

/** @typedef {import("../lib/room-link.js").RoomLink} RoomLink */

/** @type {{room: RoomLink, seats: number, dialog: HTMLDialogElement} | undefined} */
let editing;

const BOTS = ["random", "greedy", "expert", "habit"];

/**
 * @param {RoomLink} room
 * @param {View} view
 * @param {(seat: number) => Child} detail Shown after the name.
 */
export function seatList(room, view, detail) {
  // Seats move up when one is left, so a dialog that is still open would be about someone else.
  if (editing?.room === room && editing.seats !== view.seats.length) editing.dialog.close();
  const row = (/** @type {SeatView} */ { name, bot }, /** @type {number} */ seat) => {
    const attributes = { class: "small", id: `edit-${room.code}-${seat}`, "aria-label": t("seat-change", { name }) };
    const tag = bot ? t("tag-bot") : seat === view.seat && t("tag-you");
    return h(
      "li",
      {},
      nameTag(seat, name),
      tag && h("span", { class: "tag" }, tag),
      h("span", { class: "detail" }, detail(seat)),
      view.host && button("⋯", () => editSeat(room, view, seat), attributes),
    );
  };
  return view.seats.length
    ? h("ul", { class: "seats" }, view.seats.map(row))
    : h("p", { class: "aside" }, t("nobody-yet"));
}

/** @param {RoomLink} room */
export function addBotButton(room) {
  const choose = () => {
    const add = (/** @type {string} */ bot) => async () => {
      await room.ask("POST", "/seats", { bot });
      dialog.close();
    };
    const choices = BOTS.map((bot) =>
      button([h("b", {}, t(`bot-${bot}`)), h("span", {}, t(`about-${bot}`))], add(bot), { class: "tile" }),
    );
    const dialog = openDialog(t("add-bot"), h("div", { class: "stack" }, choices));
  };
  return button(t("add-bot"), choose, { id: `add-bot-${room.code}` });
}

/**
 * @param {RoomLink} room
 * @param {View} view
 * @param {number} seat
 */
function editSeat(room, view, seat) {
  const { name, bot } = view.seats[seat];
  const running = isRunning(view);
  const change = async (/** @type {string} */ method, /** @type {unknown} */ body) => {
    const answer = await room.ask(method, `/seats/${seat}`, body);
    dialog.close();
    return answer;
  };
  const giveBack = async () => {
    const { token } = await change("PATCH", { bot: null });
    if (!token) return;
    const url = `${sharedLink(`r/${room.code}`)}#claim=${token}`;
    openDialog(
      t("seat-link", { name }),
      h("div", { class: "stack invitation" }, h("p", {}, t("seat-link-about")), qrCode(url), copyable(url)),
    );
  };
  const newName = nameInput(name, { required: true });
  const rename = h(
    "form",
    { class: "row joined", onsubmit: attempt(() => change("PATCH", { name: newName.value })) },
    field(t("name"), newName),
    h("button", {}, t("seat-rename")),
  );
  const actions = [
    !bot && !running && seat !== view.seat && button(t("seat-to-bot"), () => change("PATCH", { bot: "greedy" })),
    seat !== view.seat && button(t("seat-give-back"), giveBack),
    (running ? !bot : seat !== view.seat) &&
      button(running ? t("seat-remove-running") : t("seat-remove"), () => change("DELETE", undefined)),
  ];
  // The seats of a shared device are all this browser's, and stay where they are.
  const movable = !identityIn(room.code)?.shared;
  const dialog = openDialog(
    t("seat-number", { number: seat + 1 }),
    h("div", { class: "stack" }, rename, movable && actions),
  );
  editing = { room, seats: view.seats.length, dialog };
}
