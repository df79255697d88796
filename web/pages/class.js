// A teacher's projector page: several rooms with the same rules, hosted by this browser.

import { request } from "../lib/api.js";
import { h, put, range } from "../lib/dom.js";
import { keep, recall } from "../lib/keep.js";
import { sharedLink } from "../lib/place.js";
import { isRunning } from "../lib/rooms.js";
import { list, t } from "../lib/text.js";
import { ClassTable } from "../parts/class-table.js";
import { field } from "../parts/fields.js";
import { attempt, button, confirmFirst, main, setFrame, showFailure, tell } from "../parts/frame.js";
import { rulesButton } from "../parts/rules-form.js";
import { editSettings, settingsFields } from "../parts/settings.js";
import { reachNote } from "../parts/share.js";

/** @typedef {{settings: Settings, rooms: {room: string, token: string, number: number}[]}} Lesson */

const MAX_TABLES = 20;

/** Any smaller, and the back row could read nothing; the page then scrolls. */
const LEAST_ZOOM = 0.6;

const grid = h("div", { class: "tables" });

/** Nobody scrolls a projector, so on a wide screen the tables shrink until all are in view. */
function fit() {
  for (let zoom = 1; zoom > LEAST_ZOOM - 0.01; zoom -= 0.05) {
    grid.style.zoom = String(zoom);
    if (innerWidth < innerHeight || document.documentElement.scrollHeight <= innerHeight) return;
  }
}

/** @param {Lesson} lesson */
async function addRoom(lesson) {
  const { room, token } = await request("POST", "api/rooms", lesson.settings);
  // A table keeps its number when another is removed, since pupils know it by that.
  const added = { room, token, number: (lesson.rooms.at(-1)?.number ?? 0) + 1 };
  lesson.rooms.push(added);
  keep("class", lesson);
  return added;
}

async function setUp() {
  const count = h("input", { type: "number", min: 1, max: MAX_TABLES, value: 6, required: true });
  const { fields, read } = await settingsFields({ rules: "standard", timer: null, hints: false });
  const open = async () => {
    const lesson = { settings: await read(), rooms: [] };
    for (const _ of range(Number(count.value))) await addRoom(lesson);
    project(lesson);
  };
  setFrame(t("page-class"));
  put(
    main,
    h(
      "form",
      { class: "panel stack narrow", onsubmit: attempt(open) },
      h("h1", {}, t("page-class")),
      h("p", {}, t("class-intro")),
      field(t("table-count"), count),
      fields,
      reachNote(),
      h("button", { class: "primary" }, t("open-tables")),
    ),
  );
}

/** @param {Lesson} lesson */
function project(lesson) {
  /** @type {ClassTable[]} */
  let tables = [];
  const show = (/** @type {Lesson["rooms"][number]} */ room) => {
    const table = new ClassTable(room, () => {
      table.room.close();
      table.element.remove();
      tables = tables.filter((other) => other !== table);
      lesson.rooms = lesson.rooms.filter((other) => other !== room);
      keep("class", lesson);
    });
    tables.push(table);
    grid.append(table.element);
  };
  put(grid);
  for (const room of lesson.rooms) show(room);
  const startAll = async () => {
    await Promise.all(tables.map((table) => table.startIfReady()));
    const short = tables.filter((table) => table.lacksPlayers).map((table) => table.number);
    if (short.length) tell(t("tables-short", { count: short.length, tables: list(short) }));
  };
  const addTable = async () => show(await addRoom(lesson));
  const store = async (/** @type {Settings} */ settings) => {
    await Promise.all(tables.map((table) => table.room.ask("PATCH", "", settings)));
    lesson.settings = settings;
    keep("class", lesson);
  };
  const anyRunning = () => tables.some(({ view }) => view && isRunning(view));
  const end = () => {
    for (const table of tables) table.room.close();
    keep("class", null);
    return setUp();
  };
  const buttons = [button(t("start-all"), startAll, { class: "primary" }), button(t("add-table"), addTable)];
  setFrame(
    t("page-class"),
    rulesButton(() => lesson.settings.rules),
    button(t("settings"), () => editSettings(lesson.settings, anyRunning(), store), { class: "quiet" }),
  );
  put(
    main,
    h(
      "div",
      { class: "spread wrapping" },
      h("h1", {}, t("class-join", { url: sharedLink("") })),
      h(
        "div",
        { class: "row" },
        buttons,
        button(t("end-class"), () => confirmFirst(t("end-class-sure"), t("end-class"), end)),
      ),
    ),
    reachNote(),
    grid,
  );
  fit();
}

new MutationObserver(fit).observe(grid, { childList: true, subtree: true });
addEventListener("resize", fit);
const kept = recall("class");
if (kept) project(kept);
else await setUp().catch(showFailure);
