// The games that were played on this device, and the player's record against each bot.

import { h, put } from "../lib/dom.js";
import { deleteFinished, MAX_GAMES } from "../lib/finished.js";
import { loneSeat } from "../lib/game-state.js";
import * as kept from "../lib/kept.js";
import { reviewPath } from "../lib/links.js";
import { lang, link } from "../lib/location.js";
import { whoWon, whyWon } from "../lib/outcome.js";
import { setup } from "../lib/setup.js";
import { t } from "../lib/text.js";
import { unfinishedList } from "../parts/unfinished.js";
import { button } from "../widgets/buttons.js";
import { nameTag } from "../widgets/card.js";
import { confirmFirst } from "../widgets/dialogs.js";
import { main, setFrame } from "../widgets/frame.js";
import { scrollingTable } from "../widgets/history.js";
import { downloadButton } from "../widgets/output.js";

/** @typedef {import("../lib/kept.js").FinishedGame} Finished */

/**
 * Whether the player ended ahead of a bot (1), level with it (0) or behind (-1). Of several, the best counts.
 * A game that was won on the tie-break did not end level.
 * @param {Finished} game
 * @param {Bot} bot
 * @returns {number[]} Empty if they did not meet.
 */
function outcomeAgainst({ seat, record: { players, scores = [], winners = [] } }, bot) {
  const standing = (/** @type {number} */ each) => 2 * scores[each] + Number(winners.includes(each));
  const theirs = [...players.keys()].filter((other) => other !== seat && players[other].seat === bot).map(standing);
  return seat === null || !theirs.length ? [] : [Math.sign(standing(seat) - Math.max(...theirs))];
}

/** @param {Finished[]} games */
function recordAgainstBots(games) {
  const rows = setup.bots.flatMap((bot) => {
    const outcomes = games.flatMap((game) => outcomeAgainst(game, bot));
    const counts = [1, 0, -1].map((kind) => h("td", {}, outcomes.filter((outcome) => outcome === kind).length));
    return outcomes.length ? [[t(`bot-${bot}`), counts]] : [];
  });
  const head = [t("tag-bot"), t("record-won"), t("record-tied"), t("record-lost")];
  const title = t("record-title");
  return rows.length > 0 && h("section", { class: "panel" }, h("h2", {}, title), scrollingTable(title, head, rows));
}

/** @param {Finished} game */
function entry({ id, time, seat, record, tieBreakRound }) {
  const { players, rounds, scores = [], winners = [] } = record;
  const names = players.map(({ name }) => name);
  const reading = { names, you: loneSeat(players, seat) };
  const why = whyWon(reading, { scores, winners, rounds, tie_break_round: tieBreakRound ?? null });
  const remove = () => {
    deleteFinished(id);
    draw();
  };
  const buttons = [
    h("a", { class: "button", href: link(reviewPath(record)) }, t("review-game")),
    downloadButton(record),
    button(t("delete"), () => confirmFirst(t("delete-game-sure"), t("delete"), remove), { id: `delete-${id}` }),
  ];
  const totals = names.map((name, each) => h("span", {}, nameTag(each, name), ` ${scores[each]}`));
  return h(
    "li",
    { class: "panel stack" },
    h("h2", {}, whoWon(reading, { scores, winners })),
    why && h("p", {}, why),
    h("p", { class: "aside" }, new Date(time).toLocaleString(lang, { dateStyle: "medium", timeStyle: "short" })),
    h("p", { class: "row" }, totals),
    h("div", { class: "row" }, buttons),
  );
}

const unfinished = unfinishedList();

function draw() {
  const games = kept.finishedGames.get();
  put(
    main,
    h("h1", {}, t("page-games")),
    h("p", { class: "aside" }, games.length ? t("games-kept", { count: MAX_GAMES }) : t("games-none")),
    h("p", { class: "aside" }, t("storage-may-be-erased")),
    unfinished,
    recordAgainstBots(games),
    h("ul", { class: "columns" }, games.map(entry)),
  );
}

setFrame(t("page-games"));
kept.finishedGames.watch(draw);
draw();
