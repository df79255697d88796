// A room between games: inviting people, taking a seat, and the host's settings.

import { ruleCard } from "../lib/api.js";
import { h, redraw } from "../lib/dom.js";
import { keep, recall } from "../lib/keep.js";
import { t } from "../lib/text.js";
import { checkbox, field, nameInput, ticked, timerChoice } from "./fields.js";
import { attempt, button, openDialog, tell } from "./frame.js";
import { RulesForm } from "./rules-form.js";
import { addBotButton, seatList } from "./seats.js";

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
async function editSettings(room, view) {
  const running = view.game > 0 && !view.finished;
  const [rules, timer, hints] = [
    new RulesForm(await ruleCard(view.rules)),
    timerChoice(view.timer),
    checkbox(view.hints),
  ];
  const save = async () => {
    await room.ask("PATCH", "", {
      rules: (await rules.read()).rules,
      timer: Number(timer.value) || null,
      hints: hints.checked,
    });
    dialog.close();
  };
  const fields = [!running && rules.element, field(t("timer"), timer), ticked(t("hints-for-all"), hints)];
  const dialog = openDialog(
    t("settings"),
    h("form", { class: "stack", onsubmit: attempt(save) }, fields, h("button", { class: "primary" }, t("save"))),
  );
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
    const running = view.game > 0 && !view.finished;
    const seats = view.seats.map(({ name, bot, wins }) => [name, bot, wins]);
    redraw(
      this.element,
      [seats, view.seat, view.host, view.rules, view.timer, view.hints, view.lobby, running, presence],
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
          button(t("settings"), () => editSettings(room, view), { id: "settings" }),
        ];
        return [
          h("h2", {}, t("players")),
          seatList(room, view, detail),
          this.#settings,
          h("div", { class: "row" }, hosting, leave),
          start,
        ];
      },
    );
  }
}
