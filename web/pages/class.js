// A teacher's projector page: several rooms with the same rules, hosted by this browser.

import { refusedWith, request, ruleCard } from "../lib/api.js";
import { h, put, range, redraw } from "../lib/dom.js";
import { keep, recall } from "../lib/keep.js";
import { link, sharedLink } from "../lib/place.js";
import { RoomLink } from "../lib/room-link.js";
import { ending, roundTitle, t } from "../lib/text.js";
import { checkbox, field, ticked, timerChoice } from "../parts/fields.js";
import { attempt, button, confirmFirst, main, setFrame, showFailure } from "../parts/frame.js";
import { RulesForm, rulesButton } from "../parts/rules-form.js";
import { addBotButton, seatList } from "../parts/seats.js";
import { qrCode, reachNote } from "../parts/share.js";

/** @typedef {{settings: {rules: Rules, timer: number | null, hints: boolean}, rooms: {room: string, token: string}[]}} Lesson */

const MAX_TABLES = 20;

class Table {
  /** @type {View | undefined} */
  #view;
  /** @type {number[]} */
  #away = [];
  #state = h("div", { class: "stack" });
  #offline = h("p", { class: "offline", role: "status", hidden: true }, t("reconnecting"));

  /**
   * @param {Lesson["rooms"][number]} room
   * @param {number} index
   */
  constructor({ room: code, token }, index) {
    const heading = h(
      "div",
      {},
      h("h2", {}, t("table-number", { number: index + 1 })),
      h("a", { class: "code", href: link(`r/${code}`), target: "_blank" }, code),
    );
    this.element = h(
      "section",
      { class: "panel stack" },
      h("div", { class: "spread" }, heading, qrCode(sharedLink(`r/${code}`))),
      this.#offline,
      this.#state,
    );
    this.room = new RoomLink(code, token, {
      onView: (view) => this.#draw(view, this.#away),
      onPresence: ({ away }) => this.#view && this.#draw(this.#view, away),
      onOnline: (online) => this.#offline.toggleAttribute("hidden", online),
      onRefused: () => put(this.#state, h("p", {}, t("table-gone"))),
    });
  }

  async startIfReady() {
    const view = this.#view;
    if (!view || view.seats.length < 2 || (view.game > 0 && !view.finished)) return;
    await this.room.ask("POST", "/games", {}).catch((error) => refusedWith(error, 409) || Promise.reject(error));
  }

  /**
   * @param {View} view
   * @param {number[]} away
   */
  #draw(view, away) {
    [this.#view, this.#away] = [view, away];
    redraw(this.#state, [{ ...view, milliseconds_left: 0 }, away], () => {
      const running = view.game > 0 && !view.finished;
      const detail = (/** @type {number} */ seat) => [
        away.includes(seat) && `${t("note-away")} `,
        view.seats[seat].ready && `✓ ${t("note-ready")} `,
        !view.lobby && h("b", {}, view.scores[seat]),
      ];
      const names = view.seats.map(({ name }) => name);
      const status =
        !view.lobby &&
        h("p", {}, h("b", {}, running ? roundTitle(view.rules, view.round) : `★ ${ending(names, view)}`));
      const start =
        view.seats.length > 1 &&
        button(view.lobby ? t("start") : t("rematch"), () => this.startIfReady(), {
          class: "primary",
          id: `start-${this.room.code}`,
        });
      return [
        status,
        seatList(this.room, view, detail),
        !running && h("div", { class: "row" }, start, view.seats.length < 6 && addBotButton(this.room)),
      ];
    });
  }
}

/** @param {Lesson} lesson */
async function addRoom(lesson) {
  lesson.rooms.push(await request("POST", "api/rooms", lesson.settings));
  keep("class", lesson);
}

async function setUp() {
  const count = h("input", { type: "number", min: 1, max: MAX_TABLES, value: 6, required: true });
  const [rules, timer, hints] = [new RulesForm(await ruleCard("standard")), timerChoice(null), checkbox(false)];
  const open = async () => {
    const lesson = {
      settings: { rules: (await rules.read()).rules, timer: Number(timer.value) || null, hints: hints.checked },
      rooms: [],
    };
    for (const _ of range(Number(count.value))) await addRoom(lesson);
    project(lesson);
  };
  const fields = [
    field(t("table-count"), count),
    rules.element,
    field(t("timer"), timer),
    ticked(t("hints-for-all"), hints),
  ];
  setFrame(t("page-class"));
  put(
    main,
    h(
      "form",
      { class: "panel stack narrow", onsubmit: attempt(open) },
      h("h1", {}, t("page-class")),
      h("p", {}, t("class-intro")),
      fields,
      reachNote(),
      h("button", { class: "primary" }, t("open-tables")),
    ),
  );
}

/** @param {Lesson} lesson */
function project(lesson) {
  const tables = lesson.rooms.map((room, index) => new Table(room, index));
  const grid = h(
    "div",
    { class: "tables" },
    tables.map((table) => table.element),
  );
  const addTable = async () => {
    await addRoom(lesson);
    tables.push(new Table(lesson.rooms[tables.length], tables.length));
    grid.append(tables[tables.length - 1].element);
  };
  const end = () => {
    for (const table of tables) table.room.close();
    keep("class", null);
    return setUp();
  };
  const buttons = [
    button(t("start-all"), () => Promise.all(tables.map((table) => table.startIfReady())), { class: "primary" }),
    button(t("add-table"), addTable),
    button(t("end-class"), () => confirmFirst(t("end-class-sure"), t("end-class"), end)),
  ];
  setFrame(
    t("page-class"),
    rulesButton(() => lesson.settings.rules),
  );
  put(
    main,
    h(
      "div",
      { class: "spread wrapping" },
      h("h1", {}, t("class-join", { url: sharedLink("") })),
      h("div", { class: "row" }, buttons),
    ),
    reachNote(),
    grid,
  );
}

const kept = recall("class");
if (kept) project(kept);
else await setUp().catch(showFailure);
