// What a teacher runs a class with: its code, the next game, and the class as a whole.

import { LiveLink } from "../lib/backend/transport.js";
import { h, redraw } from "../lib/dom.js";
import { link, sharedLink } from "../lib/location.js";
import { namesakes } from "../lib/names.js";
import { forgetClass, teacherLink } from "../lib/teacher.js";
import { list, t } from "../lib/text.js";
import { button, guarded } from "../widgets/buttons.js";
import { confirmFirst, openDialog } from "../widgets/dialogs.js";
import { checkbox, checkboxField, field, playerCount, select } from "../widgets/fields.js";
import { splitOffer, suitsSplit } from "../widgets/offers.js";
import { reachNote } from "../widgets/share.js";
import { classRoll } from "./class-roll.js";
import { linkToShare } from "./invitation.js";
import { rulesButton } from "./rules.js";
import { editSettings } from "./settings.js";

/** @type {Seating[]} */
const SEATINGS = ["shuffle", "standing", "keep"];

export class ClassDesk {
  /** @type {TeacherView | undefined} */
  #view;
  #teacher;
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
    this.element = h("div", { class: "stack" }, this.#offline, top, this.#namesakes, this.#roll, this.#keeping());
    this.#size.onchange = () => this.#draw();
    this.#door.onchange = guarded(() => this.#setDoor());
    this.#link = new LiveLink(teacher, {
      onView: (/** @type {TeacherView} */ view) => {
        this.#view = view;
        this.#draw();
      },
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
      h("h1", {}, this.title),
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

  #keeping() {
    const { code, token } = this.#teacher;
    const showLink = () => {
      const warning = h("p", {}, t("private-link-about"));
      openDialog(t("private-link"), linkToShare(`${sharedLink(`class?code=${code}`)}#${token}`, warning));
    };
    const erase = async () => {
      await this.#teacher.delete();
      this.#link.close();
      forgetClass(code);
      location.assign(link("class"));
    };
    const buttons = [
      button(t("private-link"), showLink),
      button(t("delete-class"), () => confirmFirst(t("delete-class-sure"), t("delete-class"), erase)),
    ];
    const note = h("p", { class: "aside" }, t("class-kept"));
    return h("section", { class: "panel stack" }, note, h("div", { class: "row" }, buttons));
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

  #start() {
    const seating = /** @type {Seating} */ (this.#seating.value);
    return this.#teacher.startGames({ table_size: Number(this.#size.value), seating });
  }

  #draw() {
    const [view, teacher] = [this.#view, this.#teacher];
    if (!view) return;
    this.#door.checked = view.open;
    this.#seatingField.hidden = view.game === 0;
    const running = view.tables.filter((table) => table.running).length;
    const offersSplit = suitsSplit(Number(this.#size.value), view.rules.same);
    redraw(this.#actions, [running, view.game, view.pupils.length > 0, offersSplit, view.rules], () => {
      if (running) {
        const stop = () => confirmFirst(t("stop-all-sure"), t("stop-all"), () => teacher.stop({}));
        return [h("p", {}, t("tables-playing", { count: running })), button(t("stop-all"), stop, { id: "stop-all" })];
      }
      if (!view.pupils.length) return h("p", { class: "aside" }, t("nobody-joined"));
      const label = t("start-game-number", { number: view.game + 1 });
      return [
        offersSplit && splitOffer(() => teacher.configure({ rules: { ...view.rules, same: "split" } })),
        button(label, () => this.#start(), { class: "primary big", id: "start" }),
      ];
    });
    // Pupils cannot see each other's names when they join, so only the teacher can mend this.
    const shared = namesakes(view.pupils.map(({ name }) => name));
    redraw(this.#namesakes, shared, () => shared.length > 0 && t("namesakes", { names: list(shared) }));
    classRoll(this.#roll, teacher, view);
  }
}
