// Paper for a real table: a rule sheet, a score sheet and cards to cut out. Each fits both A4 and Letter.

import { ruleCard } from "../lib/api.js";
import { h, put, range } from "../lib/dom.js";
import { query } from "../lib/place.js";
import { numberedNames, t } from "../lib/text.js";
import { card, mark, numeral } from "../parts/card.js";
import { checkbox, field, playerCount, ticked } from "../parts/fields.js";
import { button, main, passageList, setFrame, showFailure } from "../parts/frame.js";
import { Reveal } from "../parts/reveal.js";
import { RulesForm } from "../parts/rules-form.js";

const CARDS_PER_SHEET = 9;
const SCORE_ROWS = 26;

/** @param {RuleCard} rules */
function ruleSheet({ passages, example }) {
  const reveal = new Reveal();
  reveal.board.show({ names: numberedNames(example.table.length) });
  reveal.rest(example);
  reveal.caption.remove();
  return h(
    "section",
    { class: "sheet rule-sheet" },
    h("h2", {}, `DSS · ${t("tagline")}`),
    passageList(passages),
    h("h2", {}, t("worked-example")),
    reveal.element,
    passageList(example.passages),
  );
}

/**
 * @param {Rules} rules
 * @param {number} players
 */
function scoreSheet({ cards, target }, players) {
  const rounds = target ? SCORE_ROWS : cards.length / 2;
  const blank = () => range(players).map(() => h("td"));
  const game = () =>
    h(
      "tbody",
      {},
      range(rounds).map((round) => h("tr", {}, h("th", { scope: "row" }, round + 1), blank())),
      !target && h("tr", { class: "totals" }, h("th", { scope: "row" }, t("column-total")), blank()),
    );
  const head = h(
    "tr",
    {},
    h("th", { scope: "col" }, t("column-round")),
    numberedNames(players).map((name, seat) =>
      h("th", { scope: "col" }, mark(seat), h("span", { class: "unseen" }, name)),
    ),
  );
  const games = range(Math.max(1, Math.floor(SCORE_ROWS / (rounds + 1)))).map(game);
  return h(
    "section",
    { class: "sheet score-sheet" },
    h("h2", {}, t("score-sheet")),
    h("p", {}, target ? t("score-sheet-race", { target }) : t("score-sheet-deal")),
    h("table", {}, h("thead", {}, head), games),
  );
}

/**
 * @param {Rules} rules
 * @param {number} players
 */
function cardSheets({ cards }, players) {
  const corner = (/** @type {number} */ seat, /** @type {number} */ value) =>
    h("span", { class: "corner" }, numeral(value), mark(seat));
  const cutOuts = range(players).flatMap((seat) =>
    cards.map((value) =>
      h(
        "div",
        { class: `cut-out seat-${seat}${value > 9 ? " two-digits" : ""}` },
        card(seat, value),
        corner(seat, value),
        corner(seat, value),
      ),
    ),
  );
  const sheet = (/** @type {number} */ index) => cutOuts.slice(index * CARDS_PER_SHEET, (index + 1) * CARDS_PER_SHEET);
  return range(Math.ceil(cutOuts.length / CARDS_PER_SHEET)).map((index) =>
    h("div", { class: "sheet card-sheet", role: "img", "aria-label": t("print-cards") }, sheet(index)),
  );
}

async function begin() {
  const asked = query.get("rules") ?? "standard";
  const rules = new RulesForm(await ruleCard(asked.startsWith("{") ? JSON.parse(asked) : asked));
  const players = playerCount(Math.min(6, Math.max(2, Math.floor(Number(query.get("players"))) || 6)));
  const [wantsRules, wantsScores, wantsCards] = range(3).map(() => checkbox(true));
  const [problem, paper] = [h("p", { class: "problem", role: "status" }), h("div", { class: "paper" })];

  const draw = async () => {
    try {
      const [chosen, count] = [await rules.read(), Number(players.value)];
      query.set("rules", chosen.preset ?? JSON.stringify(chosen.rules));
      query.set("players", players.value);
      history.replaceState(null, "", `?${query}`);
      put(
        paper,
        wantsRules.checked && ruleSheet(chosen),
        wantsScores.checked && scoreSheet(chosen.rules, count),
        wantsCards.checked && cardSheets(chosen.rules, count),
      );
      put(problem);
    } catch (error) {
      put(problem, error instanceof Error && error.message);
      put(paper);
    }
  };
  const parts = h(
    "div",
    { class: "row" },
    ticked(t("rule-sheet"), wantsRules),
    ticked(t("score-sheet"), wantsScores),
    ticked(t("print-cards"), wantsCards),
  );
  const controls = [
    h("h1", {}, t("page-print")),
    field(t("players"), players),
    rules.element,
    parts,
    problem,
    h("p", { class: "aside" }, t("print-advice")),
    button(t("print-now"), () => print(), { class: "primary" }),
  ];
  setFrame(t("page-print"));
  put(main, h("section", { class: "panel stack narrow controls", onchange: draw }, controls), paper);
  await draw();
}

await begin().catch(showFailure);
