// A scorekeeper for people with real cards. Its game is a record, kept in this browser and replayed by the server.

import { explain, insist, ruleCard } from "../lib/api.js";
import { h, put } from "../lib/dom.js";
import { keep, recall } from "../lib/keep.js";
import { link } from "../lib/place.js";
import { ending, numberedNames, roundTitle, t } from "../lib/text.js";
import { nameTag, numeral } from "../parts/card.js";
import { button, confirmFirst, main, setFrame, showFailure } from "../parts/frame.js";
import { history } from "../parts/history.js";
import { Reveal, totalsBefore } from "../parts/reveal.js";
import { rulesButton } from "../parts/rules-form.js";
import { seatingForm } from "../parts/seating.js";

/** @typedef {{record: GameRecord, tapped: number[][]}} Sheet The cards tapped for the next round survive a reload too. */

const reveal = new Reveal();

/** @param {Sheet} [last] */
async function setUp(last) {
  const start = (/** @type {string[]} */ names, /** @type {Rules} */ rules) =>
    open({
      record: { format: 1, rules, players: names.map((name) => ({ name, seat: "human" })), rounds: [] },
      tapped: [],
    });
  const form = seatingForm(
    await ruleCard(last?.record.rules ?? "standard"),
    last?.record.players.map(({ name }) => name) ?? numberedNames(2),
    start,
  );
  setFrame(t("page-referee"));
  put(
    main,
    h("section", { class: "panel stack narrow" }, h("h1", {}, t("page-referee")), h("p", {}, t("about-referee")), form),
  );
}

/**
 * @param {Sheet} sheet
 * @param {boolean} animate Whether the last round is news.
 */
async function open(sheet, animate = false) {
  const { record } = sheet;
  const [names, played] = [record.players.map(({ name }) => name), record.rounds.length];
  /** @type {[Standing, Explained | false]} */
  const [standing, round] = await Promise.all([
    insist("POST", "page/replay", record),
    played > 0 && explain(record.rules, record.rounds[played - 1], names),
  ]);
  keep("referee", sheet);
  await reveal.skip();

  const undo = () =>
    open({ record: { ...record, rounds: record.rounds.slice(0, -1) }, tapped: record.rounds[played - 1] });
  const restart = () => {
    keep("referee", null);
    return setUp(sheet);
  };
  const review = () => keep("record", record) && location.assign(link("review#kept"));
  const tools = h(
    "div",
    { class: "row centred" },
    played > 0 && [button(t("undo"), undo, { id: "undo" }), button(t("review-game"), review)],
    button(t("new-game"), () =>
      standing.finished || !played ? restart() : confirmFirst(t("new-game-sure"), t("new-game"), restart),
    ),
  );
  const next = standing.finished
    ? h("section", { class: "result" }, h("h2", {}, ending(names, standing)))
    : entry(sheet, standing, names);
  setFrame(
    t("page-referee"),
    rulesButton(() => record.rules),
  );
  put(
    main,
    h(
      "div",
      { class: "game" },
      h("h1", {}, t("page-referee")),
      round && reveal.element,
      next,
      tools,
      history(record.rules, names, standing.rounds),
    ),
  );

  reveal.board.show({ names, scores: standing.scores, winners: standing.winners });
  if (!round) return;
  const totals = totalsBefore(standing.rounds, played - 1, names.length);
  if (!animate) return reveal.rest(round, totals);

  void reveal.play(round, totals);
}

/**
 * Two taps a player, and one to score.
 * @param {Sheet} sheet
 * @param {Standing} standing
 * @param {string[]} names
 */
function entry(sheet, { hands, rules }, names) {
  sheet.tapped = hands.map((hand, seat) => (hand.length === 2 ? hand : (sheet.tapped[seat] ?? [])));
  const missing = () => sheet.tapped.reduce((count, cards) => count + 2 - cards.length, 0);
  const table = () => sheet.tapped.map((cards) => /** @type {Pair} */ ([Math.min(...cards), Math.max(...cards)]));
  const score = button(
    "",
    () =>
      missing() || open({ record: { ...sheet.record, rounds: [...sheet.record.rounds, table()] }, tapped: [] }, true),
    { class: "primary big", id: "score" },
  );
  const toggle = (/** @type {number} */ seat, /** @type {number} */ value) => {
    const cards = sheet.tapped[seat];
    sheet.tapped[seat] = cards.includes(value) ? cards.filter((card) => card !== value) : [...cards.slice(-1), value];
    keep("referee", sheet);
    refresh();
  };
  const keys = hands.map((hand, seat) => hand.map((value) => button(numeral(value), () => toggle(seat, value))));
  const refresh = () => {
    for (const [seat, hand] of hands.entries()) {
      for (const [place, value] of hand.entries())
        keys[seat][place].ariaPressed = String(sheet.tapped[seat].includes(value));
    }
    score.textContent = missing() ? t("pick-more", { count: missing() }) : t("score-round");
    score.ariaDisabled = String(missing() > 0);
  };
  refresh();
  const rows = names.map((name, seat) =>
    h("fieldset", { class: `keys seat-${seat}` }, h("legend", {}, nameTag(seat, name)), keys[seat]),
  );
  return h(
    "section",
    { class: "panel stack" },
    h("h2", {}, roundTitle(rules, sheet.record.rounds.length + 1)),
    h("div", { class: "entry" }, rows),
    score,
  );
}

const kept = recall("referee");
await (kept ? open(kept) : setUp()).catch(showFailure);
