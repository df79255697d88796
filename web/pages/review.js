// A game's review: from a finished game's link, a saved record, or a record that the address holds.

import { here, isOnDevice } from "../lib/address.js";
import { explain, finishedGame, replay, review } from "../lib/backend/questions.js";
import { refusedWith } from "../lib/backend/refusal.js";
import { RoomClient } from "../lib/backend/room.js";
import { LiveLink } from "../lib/backend/transport.js";
import { h, put, redraw } from "../lib/dom.js";
import { readText } from "../lib/files.js";
import { listedGame } from "../lib/finished.js";
import { isRunning, loneSeat, totalsBefore } from "../lib/game-state.js";
import { identityIn } from "../lib/identity.js";
import { setAddress } from "../lib/keep.js";
import * as kept from "../lib/kept.js";
import { canShareLinks, gameInFragment, reviewPath } from "../lib/links.js";
import { link, pathId, sharedLink } from "../lib/location.js";
import { whoKeptWhat, whoWon, whyWon } from "../lib/outcome.js";
import { setup } from "../lib/setup.js";
import { list, t } from "../lib/text.js";
import { rulesButton } from "../parts/rules.js";
import { guarded, quickButton } from "../widgets/buttons.js";
import { chances } from "../widgets/chances.js";
import { Clock } from "../widgets/clock.js";
import { field } from "../widgets/fields.js";
import { main, setFrame, showFailure } from "../widgets/frame.js";
import { messageOf, showToast } from "../widgets/messages.js";
import { downloadButton } from "../widgets/output.js";
import { figures, turningPoints, verdicts } from "../widgets/remarks.js";
import { Reveal } from "../widgets/reveal.js";
import { copyable } from "../widgets/share.js";

const reveal = new Reveal();

/**
 * Checks what should be a record, and returns only the fields that a record has, as the program writes them.
 * @param {any} json
 * @returns {Promise<RecordFile>}
 */
async function checkedRecord(json) {
  const { format, rules, players, rounds } = json ?? {};
  if (format === undefined || rounds === undefined) throw new Error(t("file-not-record"));
  const state = await replay({ format, rules, players, rounds }).catch((error) => {
    throw refusedWith(error, "bad_request") ? new Error(t("file-damaged", { cause: error.message })) : error;
  });
  const { scores, winners } = state;
  return { format, rules: state.rules, players, rounds: state.rounds.map(({ table }) => table), scores, winners };
}

function opener() {
  // Without `accept`, which would grey out a file that a chat has renamed.
  const picker = h("input", { type: "file" });
  picker.onchange = guarded(async () => {
    const file = picker.files?.[0];
    picker.value = "";
    if (!file) return;
    if (file.size > setup.max_record_file) throw new Error(t("file-too-large"));
    const json = await readText(file, { fatal: true })
      .then(JSON.parse)
      .catch(() => null);
    location.assign(link(reviewPath(await checkedRecord(json))));
  });
  return field(t("open-record"), picker);
}

/**
 * @param {RecordFile} record
 * @param {string} path Where others can find it.
 */
async function show(record, path = reviewPath(record)) {
  const ways = [
    h("h2", {}, t("keep-game")),
    canShareLinks && copyable(sharedLink(path)),
    downloadButton(record),
    opener(),
  ];
  const keeping = h("section", { class: "panel stack" }, ways);
  put(main, h("h1", {}, t("thinking")), keeping);
  let told;
  let state;
  try {
    [told, state] = await Promise.all([review(record), replay(record)]);
  } catch (error) {
    // A game that cannot be reviewed here can still be downloaded.
    return put(main, h("h1", {}, t("page-review")), h("p", {}, messageOf(error)), keeping);
  }
  const names = record.players.map(({ name }) => name);
  const rules = rulesButton(() => record.rules);
  setFrame(list(names), rules);
  const reading = { names, you: loneSeat(record.players, listedGame(record)?.seat ?? null) };
  const remarks = [whyWon(reading, state), whoKeptWhat(reading, state.spare_cards)];
  const ending = [h("h1", {}, whoWon(reading, state)), remarks.map((remark) => remark && h("p", {}, remark))];
  put(main, ending, record.rounds.length > 0 && (await rounds(told, record, names)), keeping);
}

/**
 * The turning points and the chart, and below them one round at a time.
 * @param {ToldReview} told
 * @param {RecordFile} record
 * @param {string[]} names
 */
async function rounds(told, record, names) {
  const rated = told.figures.rounds;
  const points = rated.map(({ seats }) => ({ points: seats.map((move) => move.points) }));
  const stepper = h("div", { class: "spread stepper" });
  const chart = h("section", { class: "panel" });
  const moves = h("div");
  const numbers = h("div", { class: "stack shares" });
  let wanted = 0;

  const go = async (/** @type {number} */ index) => {
    if (!rated[index]) return;
    wanted = index;
    const round = await explain(record.rules, record.rounds[index], names);
    await reveal.skip();
    if (wanted !== index) return;
    const step = (/** @type {string} */ id, /** @type {number} */ by) =>
      quickButton(t(id), () => go(wanted + by), { id, class: "small", "aria-disabled": String(!rated[index + by]) });
    const title = h("h2", { "aria-live": "polite" }, t("round-of-deal", { round: index + 1, rounds: rated.length }));
    put(stepper, step("previous", -1), title, step("next", 1));
    reveal.board.show({ names });
    reveal.rest(round, totalsBefore(points, index));
    put(chart, chances(told, names, index, jump));
    put(moves, verdicts(told.remarks[index], names));
    put(numbers, figures(rated[index], names));
  };
  const jump = (/** @type {number} */ index) => go(index).then(() => stepper.scrollIntoView(), showToast);

  const turns = told.turning_points.flat().map(({ round }) => round - 1);
  await go(turns.length ? Math.min(...turns) : 0);
  const details = h("details", {}, h("summary", {}, t("the-numbers")), numbers);
  const remarks = h("section", { class: "panel stack" }, h("h2", {}, t("the-moves")), moves, details);
  return [
    h("div", { class: "columns" }, turningPoints(told, names, jump), chart),
    stepper,
    h("div", { class: "columns" }, reveal.element, remarks),
  ];
}

/**
 * A player who came from a table stays present there, and sees its next game and its timer.
 * @param {string} code
 */
function stayAtTable(code) {
  const token = identityIn(code)?.token;
  // The address has been passed to another device, which has no such table.
  if (isOnDevice && !token) return;
  const back = h("a", { class: "button", href: link(`r/${code}`) }, t("back-to-table"));
  const clock = new Clock(() => {});
  const way = h(
    "nav",
    { class: "way-back", "aria-label": t("back-to-table"), "aria-live": "polite" },
    back,
    clock.element,
  );
  main.before(way);
  const onView = (/** @type {SeenRoom} */ view) => {
    const waits = isRunning(view) && view.seat != null;
    way.classList.toggle("pinned", waits);
    back.classList.toggle("primary", waits);
    redraw(back, waits, () => (waits ? t("game-started") : t("back-to-table")));
    clock.set(waits ? view.milliseconds_left : null, view.timer ?? 0);
  };
  if (token) new LiveLink(new RoomClient(code, token), { onView, onRefused: () => clock.destroy() });
}

async function begin() {
  const fragment = new URLSearchParams(here().hash.slice(1));
  setFrame(t("page-review"));
  const table = fragment.get("from");
  if (table) stayAtTable(encodeURIComponent(table));
  if (pathId !== "review") {
    const listed = isOnDevice && kept.finishedGames.get().find(({ id }) => id === pathId);
    if (!listed) return show(await finishedGame(pathId), `g/${pathId}`);
    // 1.1 wrote such addresses, which open on this device alone.
    setAddress(`/${reviewPath(listed.record)}`);
    return show(listed.record);
  }
  const welcome = [h("h1", {}, t("page-review")), h("p", {}, t("about-review")), opener()];
  put(main, h("section", { class: "panel stack narrow" }, welcome));
  const held = fragment.has("kept") ? (kept.recordToReview.get() ?? undefined) : gameInFragment(fragment);
  if (held !== undefined) await show(await checkedRecord(held));
}

addEventListener("hashchange", () => location.reload());
begin().catch(showFailure);
