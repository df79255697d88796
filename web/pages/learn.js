// The tutorial: four small tables, each won by finding one rule.

import { explain } from "../lib/api.js";
import { h, put } from "../lib/dom.js";
import { enterNewRoom, ownName } from "../lib/rooms.js";
import { t } from "../lib/text.js";
import { button, main, setFrame } from "../parts/frame.js";
import { Hand } from "../parts/hand.js";
import { Reveal } from "../parts/reveal.js";

/**
 * A lesson is passed when the round has its `goal` among the steps.
 * @type {{name: string, hand: number[], theirs: Pair, goal: Step}[]}
 */
const LESSONS = [
  { name: "same", hand: [6, 7, 8, 9], theirs: [5, 9], goal: { step: "same", card: 9 } },
  { name: "smallest", hand: [2, 5, 7, 9], theirs: [6, 8], goal: { step: "divided", seat: 1, card: 8 } },
  { name: "partner", hand: [3, 5, 8, 9], theirs: [6, 7], goal: { step: "protected", seat: 0 } },
  { name: "keeps", hand: [2, 4, 5, 9], theirs: [7, 8], goal: { step: "keeps_value", seat: 0, card: 5 } },
];

const names = [t("puzzle-blue"), t("learn-robot")];
const [title, task, below] = [h("h1", { tabindex: -1 }), h("p", { class: "task" }), h("section", { class: "turn" })];
const reveal = new Reveal();
const hand = new Hand(lay);
let number = Math.max(
  0,
  LESSONS.findIndex(({ name }) => name === location.hash.slice(1)),
);
let tries = 0;

function begin() {
  const lesson = LESSONS[number];
  // A reload comes back to this lesson.
  history.replaceState(null, "", `#${lesson.name}`);
  put(title, t("learn-step", { number: number + 1, count: LESSONS.length }), " · ", t(`lesson-${lesson.name}`));
  put(task, number === 0 && `${t("learn-intro")} `, t(`task-${lesson.name}`));
  reveal.board.show({ names });
  reveal.board.lay([]);
  reveal.board.lay([false, lesson.theirs]);
  reveal.say(t("learn-peek", { one: lesson.theirs[0], other: lesson.theirs[1] }));
  hand.show(0, lesson.hand, tries++);
  put(below, hand.element);
  title.focus();
}

/** @param {Pair} pair */
async function lay(pair) {
  const lesson = LESSONS[number];
  const round = await explain("standard", [pair, lesson.theirs], names);
  put(below);
  await reveal.play(round);
  const passed = round.steps.some((step) =>
    Object.entries(lesson.goal).every(([key, value]) => Reflect.get(step, key) === value),
  );
  if (passed) number++;
  const done = number === LESSONS.length;
  const next = button(
    done ? t("learn-play") : passed ? t("next") : t("try-again"),
    () => (done ? enterNewRoom({ name: ownName() }, [{ bot: "random" }]) : reveal.skip().then(begin)),
    { class: "primary big", "aria-describedby": "outcome" },
  );
  const outcome = passed ? `✓ ${t(`passed-${lesson.name}`)}` : t(`missed-${lesson.name}`);
  put(
    below,
    h(
      "div",
      { class: "stack centred" },
      h("p", { class: "task", id: "outcome" }, outcome, done && ` ${t("learn-done")}`),
      next,
    ),
  );
  next.focus();
}

setFrame(t("page-learn"));
put(main, h("div", { class: "game" }, title, task, reveal.element, below));
begin();
