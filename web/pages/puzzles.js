// Puzzles. The seed and the number are in the address, so a whole class can work on the same ones.

import { markPuzzle, puzzle } from "../lib/backend/questions.js";
import { h, put } from "../lib/dom.js";
import { setAddress } from "../lib/keep.js";
import { query, sharedLink } from "../lib/place.js";
import { list, numberedNames, t } from "../lib/text.js";
import { linkToShare } from "../parts/invitation.js";
import { rulesButton } from "../parts/rules.js";
import { attempt, button } from "../widgets/buttons.js";
import { nameTag } from "../widgets/card.js";
import { openDialog } from "../widgets/dialogs.js";
import { main, setFrame, showFailure } from "../widgets/frame.js";
import { HandPicker } from "../widgets/hand-picker.js";
import { Reveal, totalsAfter } from "../widgets/reveal.js";

/** @typedef {import("../lib/backend/questions.js").PuzzleId} PuzzleId */

const newSeed = () => String(Math.floor(Math.random() * 1_000_000));
const colours = [t("puzzle-blue"), t("puzzle-red")];

const title = h("h1", { tabindex: -1 });
const task = h("p", { class: "task" });
const below = h("section", { class: "turn" });
const sequel = h("section", { class: "stack" });
const reveal = new Reveal();
/** @type {{destroy: () => void}[]} The widgets of the attempt on show. */
let widgets = [];

/**
 * The puzzle on show changes only once the next one has arrived, so a failed request skips none.
 * @param {PuzzleId} id
 */
async function open(id) {
  const set = await puzzle(id);
  await reveal.skip();
  query.set("seed", id.seed);
  query.set("n", String(id.number));
  setAddress(`?${query}`);
  put(title, t("puzzle-title", { number: id.number, count: set.count }));
  put(task, t(`puzzle-${set.kind}`));
  if (set.kind === "score") askScore(id, set, []);
  else askWin(id, set);
  title.focus();
}

function clear() {
  for (const widget of widgets) widget.destroy();
  widgets = [];
  put(sequel);
  reveal.board.lay([]);
}

/**
 * @param {PuzzleId} id
 * @param {SetPuzzle & {kind: "score"}} set
 * @param {(number | undefined)[]} known The answers that were right last time.
 */
function askScore(id, set, known) {
  const names = numberedNames(set.table.length);
  reveal.board.show({ names });
  clear();
  reveal.board.lay(set.table);
  reveal.say(t("puzzle-order"));
  const boxes = names.map((_, seat) =>
    h("input", { type: "number", min: 0, max: 99, required: true, inputmode: "numeric", value: known[seat] }),
  );
  const check = async () => {
    const given = boxes.map((box) => Number(box.value));
    const { right, rounds } = await markPuzzle(id, { points: given });
    const [round] = rounds;
    put(below);
    await reveal.play(round);
    const slips = names.flatMap((name, seat) =>
      given[seat] === round.points[seat] ? [] : t("puzzle-you-said", { name, points: given[seat] }),
    );
    const kept = given.map((points, seat) => (points === round.points[seat] ? points : undefined));
    const words = right ? t("puzzle-right") : t("puzzle-wrong-score", { answers: list(slips) });
    conclude(id, set, right, words, () => askScore(id, set, kept));
  };
  const fields = boxes.map((box, seat) => h("label", { class: "field" }, nameTag(seat, names[seat]), box));
  const parts = [h("div", { class: "answers" }, fields), h("button", { class: "primary big" }, t("puzzle-check"))];
  put(below, h("form", { class: "stack centred", onsubmit: attempt(check) }, parts));
  if (known.length) boxes.find((box) => !box.value)?.focus();
}

/**
 * @param {PuzzleId} id
 * @param {SetPuzzle & {kind: "win"}} set
 */
function askWin(id, set) {
  const { rules, hands, scores } = set.state;
  reveal.board.show({ names: colours, scores, cards: { deck: rules.cards, hands } });
  clear();
  reveal.say(t("puzzle-they-hold", { cards: list(hands[1]) }));
  const picker = new HandPicker(async (cards) => {
    const { right, rounds, sentence } = await markPuzzle(id, { cards });
    put(below);
    await reveal.play(rounds[0], scores);
    showSequel(set.state, rounds);
    conclude(id, set, right, sentence ?? "", () => askWin(id, set));
  });
  picker.show(0, hands[0], id);
  widgets.push(picker);
  put(below, picker.element);
}

/**
 * The table keeps the reply that the words name, and the rounds that prove them follow below.
 * @param {GameState} state Before the answer.
 * @param {Explained[]} rounds From the answer to the end of the game.
 */
function showSequel(state, rounds) {
  const later = rounds.slice(1).map((round, before) => {
    const table = new Reveal();
    widgets.push(table);
    table.board.show({ names: colours });
    table.rest(round, totalsAfter(rounds.slice(0, before + 1), state.scores));
    return [h("h2", {}, t("puzzle-then", { round: state.rounds.length + before + 2 })), table.element];
  });
  put(sequel, later);
}

/**
 * @param {PuzzleId} id
 * @param {SetPuzzle} set
 * @param {boolean} right
 * @param {string} words
 * @param {() => void} tryAgain
 */
function conclude(id, set, right, words, tryAgain) {
  const isLast = id.number === set.count;
  const next = () => open(isLast ? { seed: newSeed(), number: 1 } : { ...id, number: id.number + 1 });
  const described = { "aria-describedby": "outcome" };
  const buttons = [
    !right && button(t("try-again"), () => reveal.skip().then(tryAgain), { class: "primary", ...described }),
    button(isLast ? t("puzzle-new-set") : t("next"), next, { class: right && "primary", ...described }),
  ];
  const outcome = h("p", { class: "task", id: "outcome" }, `${right ? "✓" : "✕"} ${words}`);
  put(below, h("div", { class: "stack centred" }, outcome, h("div", { class: "row centred" }, buttons)));
  below.querySelector("button")?.focus();
}

/** Whoever gets the link starts from the first puzzle. */
function share() {
  openDialog(t("share"), linkToShare(sharedLink(`puzzles?${new URLSearchParams({ seed: query.get("seed") ?? "" })}`)));
}

const rules = rulesButton(() => "standard");
setFrame(t("page-puzzles"), rules, button(t("share"), share, { class: "quiet" }));
put(main, h("div", { class: "game" }, title, task, reveal.element, below, sequel));
open({ seed: query.get("seed") ?? newSeed(), number: Number(query.get("n") ?? 1) }).catch(showFailure);
