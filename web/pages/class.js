// A teacher's projector page: several rooms with the same rules, hosted by this browser.

import { isOnDevice } from "../lib/address.js";
import { openRoom } from "../lib/backend/room.js";
import { h, put, range, redraw } from "../lib/dom.js";
import { isRunning } from "../lib/identity.js";
import { amend, keep, recall, watch } from "../lib/keep.js";
import { sharedLink } from "../lib/place.js";
import { list, t } from "../lib/text.js";
import { ClassTable } from "../parts/class-table.js";
import { rulesButton } from "../parts/rules.js";
import { editSettings, settingsFields } from "../parts/settings.js";
import { attempt, button } from "../widgets/buttons.js";
import { confirmFirst } from "../widgets/dialogs.js";
import { field } from "../widgets/fields.js";
import { main, setFrame, showFailure } from "../widgets/frame.js";
import { tell } from "../widgets/messages.js";
import { serverNote } from "../widgets/server-note.js";
import { reachNote } from "../widgets/share.js";

/** @typedef {{settings: Settings, rooms: {room: string, token: string, number: number}[]}} KeptClass */

const KEY = "class";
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

/** @type {Map<string, ClassTable>} By room code. */
const tables = new Map();

/** @param {(kept: KeptClass) => KeptClass} change */
function amendClass(change) {
  amend(KEY, (/** @type {KeptClass | null} */ kept) => kept && change(kept));
  return draw();
}

async function addTable() {
  const { room, token } = await openRoom(recall(KEY).settings);
  await amendClass((kept) => {
    // A table keeps its number when another is removed, since pupils know it by that.
    const number = (kept.rooms.at(-1)?.number ?? 0) + 1;
    return { ...kept, rooms: [...kept.rooms, { room, token, number }] };
  });
}

/** @param {string} code */
function removeTable(code) {
  return amendClass((kept) => ({ ...kept, rooms: kept.rooms.filter(({ room }) => room !== code) }));
}

async function startAll() {
  const all = [...tables.values()];
  await Promise.all(all.map((table) => table.startIfReady()));
  const short = all.filter((table) => table.lacksPlayers).map((table) => table.number);
  if (short.length) tell(t("tables-short", { count: short.length, tables: list(short) }));
}

function changeSettings() {
  const anyRunning = [...tables.values()].some(({ view }) => view && isRunning(view));
  return editSettings(recall(KEY).settings, anyRunning, async (settings) => {
    await Promise.all([...tables.values()].map((table) => table.room.configure(settings)));
    await amendClass((kept) => ({ ...kept, settings }));
  });
}

function endClass() {
  keep(KEY, null);
  return draw();
}

async function setUpForm() {
  const count = h("input", { type: "number", min: 1, max: MAX_TABLES, value: 6, required: true });
  const { fields, read } = await settingsFields({ rules: "standard", timer: null, hints: false });
  const open = async () => {
    const settings = await read();
    // Another tab may have opened a class while this form stood.
    amend(KEY, (kept) => kept ?? { settings, rooms: [] });
    for (const _ of range(Number(count.value))) await addTable();
  };
  const intro = [h("h1", {}, t("page-class")), h("p", {}, t("class-intro")), field(t("table-count"), count)];
  const submit = h("button", { class: "primary" }, t("open-tables"));
  return h("form", { class: "panel stack narrow", onsubmit: attempt(open) }, intro, fields, reachNote(), submit);
}

function projector() {
  const buttons = [
    button(t("start-all"), startAll, { class: "primary" }),
    button(t("add-table"), addTable),
    button(t("end-class"), () => confirmFirst(t("end-class-sure"), t("end-class"), endClass)),
  ];
  const title = h("h1", {}, t("class-join", { url: sharedLink("") }));
  return [h("div", { class: "spread wrapping" }, title, h("div", { class: "row" }, buttons)), reachNote(), grid];
}

/** Shows what is kept. */
async function draw() {
  /** @type {KeptClass | null} */
  const kept = recall(KEY);
  const rooms = kept?.rooms ?? [];
  for (const [code, table] of tables) {
    if (rooms.some(({ room }) => room === code)) continue;
    table.destroy();
    tables.delete(code);
  }
  for (const entry of rooms.filter(({ room }) => !tables.has(room))) {
    const table = new ClassTable(entry, () => removeTable(entry.room));
    tables.set(entry.room, table);
    grid.append(table.element);
  }
  const form = kept ? null : await setUpForm();
  redraw(main, Boolean(kept), () => form ?? projector());
  const tools = kept && [
    rulesButton(() => kept.settings.rules),
    button(t("settings"), changeSettings, { class: "quiet" }),
  ];
  setFrame(t("page-class"), tools);
  fit();
}

new MutationObserver(fit).observe(grid, { childList: true, subtree: true });
addEventListener("resize", fit);
watch(KEY, () => draw().catch(tell));
if (isOnDevice) put(main, h("section", { class: "panel stack narrow" }, h("h1", {}, t("page-class")), serverNote()));
else draw().catch(showFailure);
