// Puzzles. The seed and the number are in the link, so a whole class can work on the same ones.

import { insist } from "../lib/api.js";
import { h, put } from "../lib/dom.js";
import { query, sharedLink } from "../lib/place.js";
import { list, numberedNames, t } from "../lib/text.js";
import { nameTag } from "../parts/card.js";
import { attempt, button, main, openDialog, setFrame, showFailure } from "../parts/frame.js";
import { Hand } from "../parts/hand.js";
import { Reveal, totalsBefore } from "../parts/reveal.js";
import { rulesButton } from "../parts/rules-form.js";
import { copyable, qrCode } from "../parts/share.js";

/** @typedef {{kind: "score", count: number, table: Pair[]} | {kind: "win", count: number, standing: Standing}} Puzzle */

const newSeed = () => String(Math.floor(Math.random() * 1_000_000));
let [seed, number, tries] = [query.get("seed") ?? newSeed(), Number(query.get("n") ?? 1), 0];
/** @type {Puzzle} */
let puzzle;

const [title, task, below] = [h("h1", { tabindex: -1 }), h("p", { class: "task" }), h("section", { class: "turn" })];
const reveal = new Reveal();
const hand = new Hand(answerWin);
const path = () => `page/puzzles/${encodeURIComponent(seed)}/${number}`;

async function begin() {
  await reveal.skip();
  puzzle = await insist("GET", path());
  query.set("seed", seed);
  query.set("n", String(number));
  history.replaceState(null, "", `?${query}`);
  put(title, t("puzzle-title", { number, count: puzzle.count }));
  put(task, t(`puzzle-${puzzle.kind}`));
  if (puzzle.kind === "score") askScore(puzzle.table);
  else askWin(puzzle.standing);
  title.focus();
}

/** @param {Pair[]} table */
function askScore(table) {
  const names = numberedNames(table.length);
  reveal.board.show({ names });
  reveal.board.lay([]);
  reveal.board.lay(table);
  reveal.say(t("puzzle-order"));
  const boxes = names.map(() => h("input", { type: "number", min: 0, max: 99, required: true, inputmode: "numeric" }));
  const check = async () => {
    const { right, rounds } = await insist("POST", path(), { points: boxes.map((box) => Number(box.value)) });
    const wrong = names.filter((_, seat) => Number(boxes[seat].value) !== rounds[0].points[seat]);
    put(below);
    await reveal.play(rounds[0]);
    conclude(right, right ? t("puzzle-right") : t("puzzle-wrong-score", { names: list(wrong) }));
  };
  const fields = boxes.map((box, seat) => h("label", { class: "field" }, nameTag(seat, names[seat]), box));
  put(
    below,
    h(
      "form",
      { class: "stack centred", onsubmit: attempt(check) },
      h("div", { class: "answers" }, fields),
      h("button", { class: "primary big" }, t("puzzle-check")),
    ),
  );
}

/** @param {Standing} standing */
function askWin({ rules, hands, scores }) {
  reveal.board.show({ names: [t("puzzle-blue"), t("puzzle-red")], scores, cards: { deck: rules.cards, hands } });
  reveal.board.lay([]);
  reveal.say(t("puzzle-they-hold", { cards: list(hands[1]) }));
  hand.show(0, hands[0], tries++);
  put(below, hand.element);
}

/** @param {Pair} cards */
async function answerWin(cards) {
  const { right, guarantee, reply, rounds, standing } = await insist("POST", path(), { cards });
  put(below);
  for (const [index, round] of rounds.entries())
    await reveal.play(round, totalsBefore(standing.rounds, standing.rounds.length - rounds.length + index, 2));
  reveal.board.show({
    names: [t("puzzle-blue"), t("puzzle-red")],
    scores: standing.scores,
    cards: { deck: standing.rules.cards, hands: standing.hands },
  });
  const values = { one: reply[0], other: reply[1] };
  if (right) conclude(true, t("puzzle-sure", values));
  else conclude(false, guarantee === 0 ? t("puzzle-beaten", values) : t("puzzle-unsure", values));
}

/**
 * @param {boolean} right
 * @param {string} words
 */
function conclude(right, words) {
  const last = number === puzzle.count;
  const advance = () => {
    [seed, number] = last ? [newSeed(), 1] : [seed, number + 1];
    return begin();
  };
  const described = { "aria-describedby": "outcome" };
  const buttons = [
    !right && button(t("try-again"), begin, { class: "primary", ...described }),
    button(last ? t("puzzle-new-set") : t("next"), advance, { class: right && "primary", ...described }),
  ];
  put(
    below,
    h(
      "div",
      { class: "stack centred" },
      h("p", { class: "task", id: "outcome" }, `${right ? "✓" : "✕"} ${words}`),
      h("div", { class: "row centred" }, buttons),
    ),
  );
  below.querySelector("button")?.focus();
}

function share() {
  const url = sharedLink(`puzzles?seed=${seed}&n=${number}`);
  openDialog(t("share"), h("div", { class: "stack invitation" }, qrCode(url), copyable(url)));
}

setFrame(
  t("page-puzzles"),
  rulesButton(() => "standard"),
  button(t("share"), share, { class: "quiet" }),
);
put(main, h("div", { class: "game" }, title, task, reveal.element, below));
await begin().catch(showFailure);
