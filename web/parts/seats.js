// The list of a room's seats, with what the host can do to each.

import { isOnDevice } from "../lib/address.js";
import { ruleCard } from "../lib/backend/questions.js";
import { h } from "../lib/dom.js";
import { isRunning } from "../lib/game-state.js";
import { identityIn } from "../lib/identity.js";
import { sharedLink } from "../lib/location.js";
import { checkName } from "../lib/names.js";
import { t } from "../lib/text.js";
import { button, guarded } from "../widgets/buttons.js";
import { nameTag, SHAPES } from "../widgets/card.js";
import { openDialog } from "../widgets/dialogs.js";
import { field, nameInput } from "../widgets/fields.js";
import { linkToShare } from "./invitation.js";

/** @typedef {import("../lib/backend/room.js").RoomClient} RoomClient */

export const MAX_SEATS = SHAPES.length;

/** @type {{code: string, seats: number, dialog: HTMLDialogElement} | undefined} */
let editing;

/**
 * @param {RoomClient} room
 * @param {SeenRoom} view
 * @param {boolean} isShared Whether one device is passed around, so that no seat is more the reader's than another.
 * @param {(seat: number) => Child} detail Shown after the name.
 */
export function seatList(room, view, isShared, detail) {
  if (editing?.code === room.code) {
    // Seats move up when one is left, so a dialog that is still open would be about someone else.
    if (view.seats.length < editing.seats) editing.dialog.close();
    editing.seats = view.seats.length;
  }
  const row = (/** @type {SeatView} */ { name, bot }, /** @type {number} */ seat) => {
    const attributes = { class: "small", id: `edit-${room.code}-${seat}`, "aria-label": t("seat-change", { name }) };
    const tag = bot ? t("tag-bot") : !isShared && seat === view.seat && t("tag-you");
    return h(
      "li",
      {},
      nameTag(seat, name),
      tag && h("span", { class: "tag" }, tag),
      h("span", { class: "detail" }, detail(seat)),
      view.host && button("⋯", () => editSeat(room, view, seat), attributes),
    );
  };
  if (!view.seats.length) return h("p", { class: "aside" }, t("nobody-yet"));
  return h("ul", { class: "seats" }, view.seats.map(row));
}

/**
 * @param {RoomClient} room
 * @param {Rules} rules
 */
export function addBotButton(room, rules) {
  const choose = async () => {
    const choice = (/** @type {Bot} */ bot) => {
      const add = async () => {
        await room.sit({ bot });
        dialog.close();
      };
      return button([h("b", {}, t(`bot-${bot}`)), h("span", {}, t(`about-${bot}`))], add, { class: "tile" });
    };
    const { bots } = await ruleCard(rules);
    const dialog = openDialog(t("add-bot"), h("div", { class: "stack" }, bots.map(choice)));
  };
  return button(t("add-bot"), choose, { id: `add-bot-${room.code}` });
}

/**
 * @param {RoomClient} room
 * @param {SeenRoom} view
 * @param {number} seat
 */
function editSeat(room, view, seat) {
  const { name, bot } = view.seats[seat];
  const thenClose = (/** @type {() => Promise<unknown>} */ change) => async () => {
    await change();
    dialog.close();
  };
  const newName = nameInput(name, { required: true });
  const rename = async () => {
    const others = ((await room.view()) ?? view).seats.filter((_, other) => other !== seat);
    const taken = others.map((other) => other.name);
    checkName(newName.value, taken);
    await room.changeSeat(seat, { name: newName.value });
  };
  const giveBack = async () => {
    const { token } = await room.changeSeat(seat, { bot: null });
    if (!token) return;
    const url = `${sharedLink(`r/${room.code}`)}#claim=${token}`;
    openDialog(t("seat-link", { name }), linkToShare(url, h("p", {}, t("seat-link-about"))));
  };
  const toBot = thenClose(() => room.changeSeat(seat, { bot: "greedy" }));
  const remove = thenClose(() => room.freeSeat(seat));

  const [running, isOwn] = [isRunning(view), seat === view.seat];
  const actions = [
    !bot && !running && !isOwn && button(t("seat-to-bot"), toBot),
    !isOwn && !isOnDevice && button(t("seat-give-back"), thenClose(giveBack)),
    running && !bot && button(t("seat-remove-running"), remove),
    !running && !isOwn && button(t("seat-remove"), remove),
  ];
  // The seats of a shared device are the first ones, and stay where they are.
  const isOnThisDevice = identityIn(room.code)?.shared?.[seat];
  const form = h(
    "form",
    { class: "row joined", onsubmit: guarded(thenClose(rename)) },
    field(t("name"), newName),
    h("button", {}, t("seat-rename")),
  );
  const dialog = openDialog(
    t("seat-number", { number: seat + 1 }),
    h("div", { class: "stack" }, form, isOnThisDevice ? !bot && button(t("seat-to-bot"), toBot) : actions),
  );
  editing = { code: room.code, seats: view.seats.length, dialog };
}
