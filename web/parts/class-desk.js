// What a teacher runs a class with: its code, the next game, and the class as a whole.

import { LiveLink } from "../lib/backend/transport.js";
import { h, redraw } from "../lib/dom.js";
import { sharedLink } from "../lib/location.js";
import { namesakes } from "../lib/names.js";
import { asOfToday, isHere, teacherLink } from "../lib/teacher.js";
import { list, t } from "../lib/text.js";
import { button, guarded } from "../widgets/buttons.js";
import { confirmFirst, openDialog } from "../widgets/dialogs.js";
import { checkbox, checkboxField, field, playerCount, select } from "../widgets/fields.js";
import { plusOffer, splitOffer, suitsSplit } from "../widgets/offers.js";
import { reachNote } from "../widgets/share.js";
import { classGroups } from "./class-groups.js";
import { classKeeping } from "./class-keeping.js";
import { classRoll } from "./class-roll.js";
import { linkToShare } from "./invitation.js";
import { rulesButton } from "./rules.js";
import { editSettings } from "./settings.js";

/** @type {Seating[]} */
const SEATINGS = ["shuffle", "standing", "keep"];
const PRACTICE_MINUTES = [2, 5];

export class ClassDesk {
  /** @type {TeacherView | undefined} */
  #view;
  #teacher;
  /** @type {LiveLink<TeacherView>} */
  #link;
  #offline = h("p", { class: "offline", role: "status", hidden: true }, t("reconnecting"));
  #door = checkbox(true);
  #size = playerCount(3);
  #seating = select(
    SEATINGS.map((name) => [name, t(`seating-${name}`)]),
    "shuffle",
  );
  #seatingField = field(t("seating"), this.#seating);
  #actions = h("div", { class: "stack" });
  #namesakes = h("p", { class: "hint", role: "status" });
  #roll = h("div", { class: "stack" });
  #groups = h("section", { class: "panel stack" });
  #heading = h("h1");

  /**
   * @param {import("../lib/teacher.js").Teacher} teacher
   * @param {(refusal: unknown) => void} onRefused
   */
  constructor(teacher, onRefused) {
    this.#teacher = teacher;
    this.title = t("class-title", { code: teacher.code });
    const settings = button(t("settings"), () => this.#editSettings(), { class: "quiet" });
    this.tools = [rulesButton(() => this.#view?.rules ?? "standard"), settings];
    const top = h("div", { class: "columns" }, this.#joining(), this.#nextGame());
    const keeping = classKeeping(teacher, () => this.#link.close());
    this.element = h("div", { class: "stack" }, this.#offline, top, this.#namesakes, this.#roll, this.#groups, keeping);
    this.#size.onchange = () => this.#draw();
    this.#door.onchange = guarded(() => this.#setDoor());
    this.#link = new LiveLink(teacher, {
      onView: (/** @type {TeacherView} */ view) => this.#show(view),
      onOnline: (online) => this.#offline.toggleAttribute("hidden", online),
      onRefused,
    });
  }

  #joining() {
    const { code } = this.#teacher;
    const invite = () => linkToShare(sharedLink(`c/${code}`), h("p", { class: "code" }, code));
    const inNewTab = (/** @type {"projector" | "results"} */ page) =>
      h("a", { class: "button", href: teacherLink(page, this.#teacher), target: "_blank" }, t(`open-${page}`));
    const buttons = [
      inNewTab("projector"),
      inNewTab("results"),
      button(t("invite"), () => openDialog(t("invite"), invite())),
    ];
    return h(
      "section",
      { class: "panel stack" },
      this.#heading,
      h("p", {}, t("class-join", { url: sharedLink("") })),
      reachNote(),
      h("div", { class: "row" }, buttons),
      checkboxField(t("door-open"), this.#door),
    );
  }

  #nextGame() {
    const fields = h("div", { class: "ways" }, field(t("table-size"), this.#size), this.#seatingField);
    return h("section", { class: "panel stack" }, h("h2", {}, t("next-game")), fields, this.#actions);
  }

  async #setDoor() {
    const open = this.#door.checked;
    try {
      await this.#teacher.setDoor({ open });
    } catch (error) {
      this.#door.checked = !open;
      throw error;
    }
  }

  #editSettings() {
    const view = this.#view;
    const isRunning = view?.tables.some((table) => table.running) ?? false;
    return view && editSettings(view, isRunning, (settings) => this.#teacher.configure(settings));
  }

  async #start() {
    const seating = /** @type {Seating} */ (this.#seating.value);
    await this.#teacher.mark({ absent: true });
    await this.#teacher.startGames({ table_size: Number(this.#size.value), seating });
  }

  /** @param {TeacherView} view */
  #show(view) {
    if (!this.#view && view.seated) {
      this.#size.value = String(view.seated.table_size);
      this.#seating.value = view.seated.seating;
    }
    this.#view = asOfToday(view);
    this.#draw();
  }

  /** @param {TeacherView} view */
  #offer({ rules, tables }) {
    const teacher = this.#teacher;
    const tied = tables.filter(({ seats }) => seats.filter(({ winner }) => winner).length > 1);
    if (tied.length >= 2 && rules.tie_break !== "latest") {
      const { accept } = plusOffer(() => teacher.configure({ rules: "plus" }));
      return h("div", { class: "task stack" }, h("p", {}, t("plus-offer-class", { count: tied.length })), accept);
    }
    const toSplit = () => teacher.configure({ rules: { ...rules, same: "split" } });
    return suitsSplit(Number(this.#size.value), rules.same) ? splitOffer(toSplit) : null;
  }

  /** @param {TeacherView} view */
  #drawActions(view) {
    const [teacher, minutes] = [this.#teacher, view.practice_minutes];
    const running = view.tables.filter((table) => table.running).length;
    const [isAnyoneHere, offer] = [view.pupils.some(isHere), this.#offer(view)];
    const { game, rules, groups, seated_earlier } = view;
    const state = [running, game, isAnyoneHere, offer?.textContent, rules, minutes, groups.length, seated_earlier];
    redraw(this.#actions, state, () => {
      if (running) {
        const stop = () => confirmFirst(t("stop-all-sure"), t("stop-all"), () => teacher.stop({}));
        const words = seated_earlier ? t("tables-left-over") : t("tables-playing", { count: running });
        return [h("p", {}, words), button(t("stop-all"), stop, { id: "stop-all" })];
      }
      if (!isAnyoneHere) return h("p", { class: "aside" }, t("nobody-joined"));
      const label = t("start-game-number", { number: game + 1 });
      const practise = (/** @type {number} */ minutes) =>
        button(
          minutes ? t("practice-minutes", { minutes }) : t("stop-table"),
          () => teacher.startPractice({ minutes }),
          {
            class: "small",
          },
        );
      const practice = minutes
        ? [h("span", {}, t("practice-under-way", { minutes })), practise(0)]
        : [h("span", {}, t("practice-start")), PRACTICE_MINUTES.map(practise)];
      const start = button(label, () => this.#start(), { class: "primary big", id: "start" });
      // Last week's deck stays until it is changed.
      const deck = !groups.length && h("p", { class: "aside" }, t("next-game-cards", { cards: rules.cards.join(" ") }));
      return [offer, deck, start, h("div", { class: "row" }, practice)];
    });
  }

  #draw() {
    const [view, teacher] = [this.#view, this.#teacher];
    if (!view) return;
    const title = view.name ? `${view.name} · ${teacher.code}` : this.title;
    redraw(this.#heading, title, () => title);
    this.#door.checked = view.open;
    this.#seatingField.hidden = view.game === 0;
    this.#drawActions(view);
    // Pupils cannot see each other's names when they join, so only the teacher can mend this.
    const shared = namesakes(view.pupils.map(({ name }) => name));
    redraw(this.#namesakes, shared, () => shared.length > 0 && t("namesakes", { names: list(shared) }));
    classRoll(this.#roll, teacher, view);
    classGroups(this.#groups, teacher, view);
  }
}
