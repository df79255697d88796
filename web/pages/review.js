// A game's review, round by round: from a finished game's link, or from a saved record.

import { explain, insist } from "../lib/api.js";
import { h, put, redraw } from "../lib/dom.js";
import { readText } from "../lib/files.js";
import { recall } from "../lib/keep.js";
import { link, pathId, sharedLink } from "../lib/place.js";
import { RoomLink } from "../lib/room-link.js";
import { identityIn, isRunning } from "../lib/rooms.js";
import { list, percent, t } from "../lib/text.js";
import { card, nameTag } from "../parts/card.js";
import { chances } from "../parts/chances.js";
import { field } from "../parts/fields.js";
import { attempt, button, main, setFrame, showFailure } from "../parts/frame.js";
import { scrolling } from "../parts/history.js";
import { Reveal, totalsBefore } from "../parts/reveal.js";
import { rulesButton } from "../parts/rules-form.js";
import { copyable } from "../parts/share.js";

const MAX_FILE_SIZE = 4 * 1024 * 1024;

/** @param {File} file */
async function readRecord(file) {
  if (file.size > MAX_FILE_SIZE) throw new Error(t("file-too-large"));
  try {
    const { format, rules, players, rounds, scores, winners } = JSON.parse(await readText(file, { fatal: true }));
    return { format, rules, players, rounds, scores, winners };
  } catch {
    throw new Error(t("file-not-record"));
  }
}

function opener() {
  const picker = h("input", { type: "file", accept: ".json,application/json" });
  picker.onchange = attempt(async () => picker.files?.[0] && show(await readRecord(picker.files[0])));
  return field(t("open-record"), picker);
}

/** @param {number} share */
function change(share) {
  const size = Math.abs(share);
  return size === 0 ? "·" : `${share < 0 ? "−" : "+"}${size < 0.0005 ? "<0.1%" : percent(size)}`;
}

/**
 * @param {Review["rounds"][number]} round
 * @param {string[]} names
 */
function verdicts({ seats, method }, names) {
  const verdict = (/** @type {ReviewMove} */ { verdict, better, loss }, /** @type {number} */ seat) => {
    const pairs = better.map((pair) =>
      h(
        "span",
        { class: "better" },
        pair.map((value) => card(seat, value)),
      ),
    );
    return h(
      "li",
      {},
      nameTag(seat, names[seat]),
      h("span", { class: "detail" }, `${loss ? "✕" : "✓"} ${verdict}`),
      pairs.length > 0 && h("div", { class: "row" }, pairs),
    );
  };
  const head = [t("players"), t("column-before"), t("column-choice"), t("column-luck"), t("column-after")].map(
    (label) => h("th", { scope: "col" }, label),
  );
  const rows = seats.map(({ before, loss, luck, after }, seat) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, nameTag(seat, names[seat])),
      [percent(before), change(-loss), change(luck), percent(after)].map((cell) => h("td", {}, cell)),
    ),
  );
  return [
    h("h2", {}, t("the-moves")),
    h("ul", { class: "seats verdicts" }, seats.map(verdict)),
    scrolling(t("chances"), h("table", { class: "shares" }, h("thead", {}, h("tr", {}, head)), h("tbody", {}, rows))),
    h(
      "p",
      { class: "aside" },
      t("review-meaning"),
      " ",
      method === "exact" ? t("review-exact") : t("review-estimated"),
    ),
  ];
}

/**
 * @param {GameRecord} record
 * @param {string} [url] Its own link, if it has one.
 */
async function show(record, url) {
  const file = URL.createObjectURL(new Blob([`${JSON.stringify(record)}\n`], { type: "application/json" }));
  const keepIt = h(
    "section",
    { class: "panel stack" },
    h("h2", {}, t("keep-game")),
    url && copyable(url),
    h("a", { class: "button", href: file, download: "dss-game.json" }, t("download-record")),
    opener(),
  );
  /** @type {Review | undefined} */
  const review = await insist("POST", "page/review", record).catch((error) => {
    if (!url) throw error;
    // A game that is too costly to review here can still be downloaded.
    put(main, h("h1", {}, t("page-review")), h("p", {}, error.message), keepIt);
  });
  if (!review) return;
  const names = record.players.map(({ name }) => name);
  const points = review.rounds.map(({ seats }) => ({ points: seats.map((move) => move.points) }));
  const reveal = new Reveal();
  const [stepper, chart, moves] = [
    h("div", { class: "spread" }),
    h("section", { class: "panel" }),
    h("section", { class: "panel stack" }),
  ];

  const go = async (/** @type {number} */ index) => {
    const rated = review.rounds[index];
    if (!rated) return;
    const round = await explain(
      review.rules,
      rated.seats.map((move) => move.cards),
      names,
    );
    await reveal.skip();
    const step = (/** @type {string} */ id, /** @type {string} */ label, /** @type {number} */ to) =>
      button(label, () => go(to), { id, class: "small", "aria-disabled": String(!review.rounds[to]) });
    put(
      stepper,
      step("previous", t("previous"), index - 1),
      h("h2", { "aria-live": "polite" }, t("round-of-deal", { round: index + 1, rounds: review.rounds.length })),
      step("next", t("next"), index + 1),
    );
    reveal.board.show({ names });
    reveal.rest(round, totalsBefore(points, index, names.length));
    put(chart, chances(review, names, index));
    put(moves, verdicts(rated, names));
  };
  await go(0);

  const rounds = review.rounds.length > 0 && [
    stepper,
    h(
      "div",
      { class: "columns" },
      h("div", { class: "stack" }, reveal.element, moves),
      h("div", { class: "stack" }, chart, keepIt),
    ),
  ];
  setFrame(
    list(names),
    rulesButton(() => review.rules),
  );
  put(main, h("h1", {}, review.ending), rounds || keepIt);
}

/**
 * A player who came from a table stays present there, and hears when its next game starts.
 * @param {string} code
 */
function stayAtTable(code) {
  const identity = identityIn(code);
  if (!identity) return;
  const way = h("div", { class: "way-back", role: "status" });
  main.before(way);
  const ignore = () => {};
  const onView = (/** @type {View} */ view) =>
    redraw(way, isRunning(view), () => {
      const waits = isRunning(view) && view.seat != null;
      return h(
        "a",
        { class: waits ? "primary button" : "button", href: link(`r/${code}`) },
        waits ? t("game-started") : t("back-to-table"),
      );
    });
  new RoomLink(code, identity.token, { onView, onPresence: ignore, onOnline: ignore, onRefused: () => way.remove() });
}

async function begin() {
  setFrame(t("page-review"));
  if (pathId !== "review") {
    put(main, h("h1", {}, t("thinking")));
    if (location.hash.startsWith("#from=")) stayAtTable(location.hash.slice("#from=".length));
    return show(await insist("GET", `api/games/${pathId}`), sharedLink(`g/${pathId}`));
  }
  put(
    main,
    h(
      "section",
      { class: "panel stack narrow" },
      h("h1", {}, t("page-review")),
      h("p", {}, t("about-review")),
      opener(),
    ),
  );
  if (location.hash === "#kept" && recall("record")) await show(recall("record"));
}

await begin().catch(showFailure);
