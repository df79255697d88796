// A pupil's phone: it joins a class once, and then follows it from table to table, with puzzles in between.

import { isOnDevice } from "../lib/address.js";
import { ruleCard } from "../lib/backend/questions.js";
import { refusedWith } from "../lib/backend/refusal.js";
import { LiveLink } from "../lib/backend/transport.js";
import { h, put, redraw } from "../lib/dom.js";
import * as kept from "../lib/kept.js";
import { pathId } from "../lib/location.js";
import { checkName } from "../lib/names.js";
import { t } from "../lib/text.js";
import { enrol, findPlace, keepPlace } from "../parts/enrolment.js";
import { PupilTable } from "../parts/pupil-table.js";
import { PuzzleSet } from "../parts/puzzle-set.js";
import { rulesButton } from "../parts/rules.js";
import { button, guarded } from "../widgets/buttons.js";
import { field, nameInput } from "../widgets/fields.js";
import { main, setFrame, showFailure } from "../widgets/frame.js";
import { showToast } from "../widgets/messages.js";
import { passageList } from "../widgets/passages.js";
import { classNeedsServer } from "../widgets/server-note.js";

const code = pathId.toUpperCase();
const offline = h("p", { class: "offline", role: "status", hidden: true }, t("reconnecting"));
const badge = h("p", { class: "badge", role: "status" });
const content = h("div", { class: "stack" });

/** @type {import("../parts/enrolment.js").Pupil | null} */
let pupil = null;
/** @type {LiveLink<PupilView> | undefined} */
let link;
/** @type {PupilView | undefined} */
let view;
/** @type {PupilTable | undefined} */
let table;
let tablesJoined = 0;
/** @type {PuzzleSet | undefined} */
let puzzles;

function joinForm() {
  // School devices change hands, so no earlier name is offered.
  const name = nameInput("", { required: true, id: "join-name", autocomplete: "off" });
  const join = async () => {
    checkName(name.value, []);
    await enrol(code, name.value);
    await enter();
  };
  const parts = [
    h("h1", {}, t("class-title", { code })),
    field(t("your-name"), name),
    h("button", { class: "primary big" }, t("join")),
    h("p", { class: "aside" }, t("place-lost-help")),
  ];
  return h("form", { class: "panel stack narrow", onsubmit: guarded(join) }, parts);
}

/** @param {PupilView} view */
function welcome({ name, rules }) {
  const words = h("section", { class: "panel stack narrow" }, h("h2", {}, t("rules")));
  ruleCard(rules).then(({ passages }) => words.append(passageList(passages)), showToast);
  const greeting = [h("h1", {}, t("class-welcome", { name })), h("p", {}, t("class-wait"))];
  return [h("section", { class: "stack centred" }, greeting), words];
}

function standIn() {
  const take = button(t("take-seat-back"), () => pupil?.takeSeatBack(), { class: "primary big" });
  return h("section", { class: "panel stack centred" }, h("h1", {}, t("bot-plays-for-you")), take);
}

/**
 * @param {import("../parts/enrolment.js").Pupil} pupil
 * @param {PupilView} first
 */
function puzzlesMeanwhile(pupil, first) {
  const untried = () => {
    const { rules, puzzle_seed, puzzle_number } = view ?? first;
    return { rules, seed: puzzle_seed, number: puzzle_number };
  };
  puzzles = new PuzzleSet({ nextSet: untried, mark: (id, given) => pupil.markPuzzle(id, given) });
  puzzles.open(untried()).catch(showToast);
  return [h("p", { class: "aside" }, t("puzzles-meanwhile")), puzzles.element];
}

/** Leaves a table that is no longer the pupil's, once they have seen how its game ended. */
function followTable() {
  const room = view?.room ?? undefined;
  if (table && !table.isEnding && (table.room.code !== room || table.isShut)) {
    const isStale = table.room.code === room;
    table.destroy();
    table = undefined;
    // The table has heard of a change before the class's link has, and the link may skip one that is soon undone.
    if (isStale) return link?.refresh();
  }
  if (room && !table) {
    table = new PupilTable(room, pupil?.token, draw);
    tablesJoined++;
  }
}

/**
 * @param {unknown} state What is drawn stays for as long as this does.
 * @param {() => Child} build
 */
function drawContent(state, build) {
  redraw(content, state, () => {
    puzzles?.destroy();
    puzzles = undefined;
    return build();
  });
}

function draw() {
  if (!pupil || !view) return;
  followTable();
  const [who, now, seated] = [pupil, view, table?.hasGame ? table : undefined];
  const place = now.table !== null && h("b", {}, t("table-number", { number: now.table }));
  redraw(badge, [now.name, now.table], () => [h("bdi", {}, now.name), place]);

  if (seated) drawContent(["table", tablesJoined], () => seated.element);
  else if (now.stand_in) drawContent("stand-in", standIn);
  else if (now.game === 0) drawContent(["welcome", now.name, now.rules], () => welcome(now));
  else drawContent(["puzzles", who.token, now.rules], () => puzzlesMeanwhile(who, now));
}

/** @param {PupilView} latest */
function show(latest) {
  view = latest;
  draw();
}

/** @param {unknown} refusal */
async function shutOut(refusal) {
  if (refusedWith(refusal, "not_found")) keepPlace(code, null);
  if (!refusedWith(refusal, "unauthorized")) throw refusal;
  await enter();
  if (pupil) return;
  keepPlace(code, null);
  showToast(t("place-gone"));
}

async function enter() {
  const found = await findPlace(code);
  if (found && found.token === pupil?.token) return;
  link?.close();
  table?.destroy();
  [pupil, view, table] = [found, undefined, undefined];
  badge.hidden = !found;
  if (!found) return drawContent("join", joinForm);
  link = new LiveLink(found, {
    onView: show,
    onOnline: (online) => offline.toggleAttribute("hidden", online),
    onRefused: (refusal) => shutOut(refusal).catch(fail),
  });
}

/** @param {unknown} error */
function fail(error) {
  table?.destroy();
  puzzles?.destroy();
  showFailure(error);
}

const help = rulesButton(() => view?.rules ?? "standard");
setFrame(t("class-title", { code }), help);
if (isOnDevice) put(main, classNeedsServer());
else {
  put(main, offline, badge, content);
  // Another tab may join.
  kept.placeInClass(code).watch(() => enter().catch(fail));
  addEventListener("hashchange", () => enter().catch(fail));
  enter().catch(fail);
}
