// A scorekeeper for people with real cards. Its game is a record, which this browser keeps.

import { explain, replay, ruleCard } from "../lib/backend/questions.js";
import { h, put } from "../lib/dom.js";
import { isTie, totalsBefore } from "../lib/game-state.js";
import * as kept from "../lib/kept.js";
import { reviewPath } from "../lib/links.js";
import { link } from "../lib/location.js";
import { whoWon, whyWon } from "../lib/outcome.js";
import { numberedNames, roundTitle, t } from "../lib/text.js";
import { rulesButton, rulesForm } from "../parts/rules.js";
import { button } from "../widgets/buttons.js";
import { confirmFirst } from "../widgets/dialogs.js";
import { dock, dockText } from "../widgets/dock.js";
import { main, setFrame, showFailure } from "../widgets/frame.js";
import { earlierRounds } from "../widgets/history.js";
import { showToast } from "../widgets/messages.js";
import { plusOffer } from "../widgets/offers.js";
import { downloadButton } from "../widgets/output.js";
import { Reveal } from "../widgets/reveal.js";
import { seatingForm } from "../widgets/seating.js";
import { tableEntry } from "../widgets/table-entry.js";

/** @typedef {import("../lib/kept.js").RefereeSheet} Sheet */

const reveal = new Reveal();
/** Counts the drawings, so that a slow one can see that it is out of date. */
let drawings = 0;
/** Whether the form for a new game is open. */
let isSettingUp = false;

/** @param {RecordFile} record */
function namesIn({ players }) {
  return players.map(({ name }) => name);
}

/** @param {Sheet | null} shown */
function hasChangedElsewhere(shown) {
  return JSON.stringify(kept.refereeSheet.get()?.record) !== JSON.stringify(shown?.record);
}

/**
 * Replaces the sheet that is on show. If another tab has changed the game since, that is shown instead.
 * @param {Sheet} shown
 * @param {Sheet} next
 * @returns {boolean} Whether it did.
 */
function replace(shown, next) {
  if (hasChangedElsewhere(shown)) {
    showToast(t("changed-elsewhere"));
    draw().catch(showToast);
    return false;
  }
  kept.refereeSheet.set(next);
  return true;
}

/**
 * @param {Sheet | null} last It stays kept until the new game really starts.
 * @param {GivenRules} offered
 */
async function setUp(last, offered = last?.record.rules ?? "standard") {
  drawings++;
  isSettingUp = true;
  const start = async (/** @type {string[]} */ names, /** @type {Rules} */ rules) => {
    const format = (await ruleCard(rules)).record_format;
    const record = { format, rules, players: names.map((name) => ({ name, seat: "human" })), rounds: [] };
    await replay(record);
    const followsTie = last !== null && isTie(await replay(last.record));
    const begin = () => {
      kept.refereeSheet.set({ record, tapped: [], followsTie });
      return draw();
    };
    const other = hasChangedElsewhere(last) ? kept.refereeSheet.get()?.record : undefined;
    if (!other?.rounds.length) return begin();
    confirmFirst(t("new-game-drops-other"), t("new-game"), begin, downloadButton(other));
  };
  const rules = await rulesForm(offered);
  const form = seatingForm(rules, last ? namesIn(last.record) : numberedNames(2), start);
  const back = last && button(t("back-to-game"), () => draw());
  const parts = [h("h1", {}, t("page-referee")), h("p", {}, t("about-referee")), form, back];
  setFrame(t("page-referee"));
  put(main, h("section", { class: "panel stack narrow" }, parts));
}

/**
 * Shows what is kept.
 * @param {boolean} animated Whether the last round is news.
 */
async function draw(animated = false) {
  const drawing = ++drawings;
  const sheet = kept.refereeSheet.get();
  if (!sheet) return setUp(null);
  isSettingUp = false;
  const { record } = sheet;
  const names = namesIn(record);
  const explainRound = (/** @type {Pair[]} */ table) => explain(record.rules, table, names);
  const lastTable = record.rounds.at(-1);
  const [state, round] = await Promise.all([replay(record), lastTable && explainRound(lastTable)]);
  await reveal.skip();
  if (drawing !== drawings) return;

  const next = state.finished ? null : nextRound(sheet, state);
  const foot = dock("", !animated && next?.done);
  const history = h("div");
  const rules = rulesButton(() => record.rules);
  setFrame(t("page-referee"), rules);
  const parts = [
    h("h1", {}, t("page-referee")),
    round && reveal.element,
    next?.panel,
    foot,
    tools(sheet, state),
    history,
  ];
  put(main, h("div", { class: "game docked" }, parts));
  if (!round) return;

  const totals = totalsBefore(state.rounds, state.rounds.length - 1);
  reveal.board.show({ names, scores: totals });
  const settle = () => {
    if (drawing !== drawings) return;
    const { scores, winners, finished, tie_break_holders, spare_cards } = state;
    reveal.board.show({ names, scores, winners, holders: finished ? [] : tie_break_holders, spareCards: spare_cards });
    foot.classList.toggle("result", finished);
    put(foot, next?.done ?? result(sheet, state));
    put(history, earlierRounds(names, state.rounds, explainRound));
  };
  if (animated) return void reveal.play(round, totals).then(settle);
  reveal.rest(round, totals);
  settle();
}

/**
 * @param {Sheet} sheet
 * @param {GameState} state
 */
function result(sheet, state) {
  const reading = { names: namesIn(sheet.record) };
  const why = whyWon(reading, state);
  const offersPlus = sheet.followsTie && isTie(state) && !state.rules.tie_break;
  const offer = offersPlus ? plusOffer(() => askForNewGame(sheet, state, "plus")) : null;
  return [
    dockText(h("h2", {}, whoWon(reading, state)), why && h("p", { class: "why" }, why), offer?.words),
    offer?.accept,
  ];
}

/**
 * @param {Sheet} sheet
 * @param {GameState} state
 * @param {GivenRules} [rules]
 */
function askForNewGame(sheet, { scores, winners, finished }, rules) {
  const question = finished ? t("new-game-drops") : t("new-game-sure");
  confirmFirst(
    question,
    t("new-game"),
    () => setUp(sheet, rules),
    downloadButton({ ...sheet.record, scores, winners }),
  );
}

/**
 * @param {Sheet} sheet
 * @param {GameState} state
 */
function tools(sheet, state) {
  const { scores, winners, reviewable } = state;
  const { record } = sheet;
  const lastTable = record.rounds.at(-1);
  if (!lastTable)
    return h(
      "div",
      { class: "row centred" },
      button(t("new-game"), () => setUp(sheet)),
    );

  const undo = () =>
    replace(sheet, { ...sheet, record: { ...record, rounds: record.rounds.slice(0, -1) }, tapped: lastTable }) &&
    draw();
  return h(
    "div",
    { class: "row centred" },
    button(t("undo"), undo, { id: "undo" }),
    reviewable && button(t("review-game"), () => location.assign(link(reviewPath(record)))),
    downloadButton({ ...record, scores, winners }),
    button(t("new-game"), () => askForNewGame(sheet, state)),
  );
}

/**
 * @param {Sheet} sheet
 * @param {GameState} state
 */
function nextRound(sheet, { hands, rules }) {
  const { record } = sheet;
  const { seats, done } = tableEntry({
    names: namesIn(record),
    hands,
    tapped: sheet.tapped,
    label: t("score-round"),
    onTap: (tapped) => replace(sheet, { ...sheet, tapped }),
    onDone: (table) => {
      const played = { ...record, rounds: [...record.rounds, table] };
      return replace(sheet, { ...sheet, record: played, tapped: [] }) && draw(true);
    },
  });
  const title = h("h2", {}, roundTitle(rules, record.rounds.length + 1));
  return { panel: h("section", { class: "panel stack" }, title, seats), done };
}

/**
 * A game that cannot be shown can still be saved, and need not block the next one.
 * @param {unknown} error
 */
function fail(error) {
  showFailure(error);
  const record = kept.refereeSheet.get()?.record;
  const drop = () => {
    kept.refereeSheet.set(null);
    return draw();
  };
  const restart = button(t("new-game"), () => confirmFirst(t("new-game-sure"), t("new-game"), drop));
  if (record) main.append(h("div", { class: "row centred" }, downloadButton(record), restart));
}

kept.refereeSheet.watch(() => isSettingUp || draw().catch(showToast));
draw().catch(fail);
