// A class's results as its teacher reads them, on the screen and on paper.

import { h } from "../lib/dom.js";
import { lang, link } from "../lib/location.js";
import { division, list, t } from "../lib/text.js";
import { button } from "./buttons.js";
import { factGrid, masteryMark } from "./fact-grid.js";

/** A game's worth. Fewer say nothing of a pupil. */
const ENOUGH_TOTALS = 4;

/** More would not be got through in one lesson, nor fit on a slip. */
const [MAX_ADVICE, MAX_FACTS] = [3, 6];

/**
 * @param {string} title
 * @param {string[]} headings
 * @param {Child[][]} rows Each begins with its own heading.
 */
function table(title, headings, rows) {
  const head = headings.map((heading) => h("th", { scope: "col" }, heading));
  const row = (/** @type {Child[]} */ [first, ...rest]) => {
    const cells = rest.map((cell) => h("td", {}, cell));
    return h("tr", {}, h("th", { scope: "row" }, first), cells);
  };
  const whole = h("table", { class: "figures" }, h("thead", {}, h("tr", {}, head)), h("tbody", {}, rows.map(row)));
  return h("div", { class: "scrolling", role: "group", "aria-label": title, tabindex: 0 }, whole);
}

/**
 * @param {number} right
 * @param {number} all
 */
function outOf(right, all) {
  return all ? `${right}/${all}` : "–";
}

/**
 * A link to a worksheet of these facts. No name goes into its address.
 * @param {string} label
 * @param {Fact[]} facts
 */
function worksheetLink(label, facts) {
  const named = [...new Set(facts.map(({ number, by }) => `${number}-${by}`))];
  const href = link(`print?facts=${named.join(".")}`);
  return named.length > 0 && h("a", { class: "small button controls", href, target: "_blank" }, label);
}

/** @param {Evidence} evidence */
export function whatNext({ advice, pupils, groups }) {
  const shakyOf = (/** @type {(pupil: PupilEvidence) => boolean} */ isMeant) =>
    pupils.filter(isMeant).flatMap(({ shaky }) => shaky);
  const line = (/** @type {Advice} */ { table, pupils: ids, numbers }) => {
    const names = list(pupils.filter(({ id }) => ids.includes(id)).map(({ name }) => name));
    const facts = list(numbers.slice(0, MAX_FACTS).map((number) => `${number}\u00a0÷\u00a0${table}`));
    const sheet = worksheetLink(
      t("worksheet"),
      numbers.map((number) => ({ number, by: table })),
    );
    const words = h("p", {}, h("b", {}, t("advice-table", { table })), " ", t("advice-to", { names, facts }));
    return h("li", { class: "spread" }, words, sheet);
  };
  const hasAnswers = pupils.some(({ tables }) => tables.some(({ asked }) => asked));
  const hasShaky = pupils.some(({ shaky }) => shaky.length);
  const nothing = !hasAnswers && !hasShaky ? t("advice-unasked") : hasShaky ? t("advice-beyond") : t("advice-none");
  const rest = advice.slice(MAX_ADVICE).map(({ table }) => `÷${table}`);
  const adding = pupils.filter(({ answers, right }) => answers >= ENOUGH_TOTALS && 2 * right < answers);
  const sheets = groups.map((name, place) =>
    worksheetLink(
      t("worksheet-for", { name }),
      shakyOf(({ group }) => group === place),
    ),
  );
  return h(
    "section",
    { class: "panel stack advice" },
    h("h2", {}, t("advice-title")),
    advice.length ? h("ol", { class: "stack" }, advice.slice(0, MAX_ADVICE).map(line)) : h("p", {}, nothing),
    rest.length > 0 && h("p", { class: "aside" }, t("advice-rest", { tables: list(rest) })),
    adding.length > 0 && h("p", {}, t("advice-totals", { names: list(adding.map(({ name }) => name)) })),
    h("div", { class: "row controls" }, sheets),
  );
}

/**
 * @param {TableEvidence} table
 * @returns {Mastery}
 */
function masteryOf({ known, shaky }) {
  return shaky ? "shaky" : known ? "known" : "unmet";
}

/** @param {TableEvidence} table */
function tableCell(table) {
  const { asked, missed } = table;
  const mastery = masteryOf(table);
  const words = h("span", { class: "unseen" }, t(`mastery-${mastery}`));
  return h(
    "span",
    { class: `standing ${mastery}` },
    masteryMark(mastery),
    words,
    asked > 0 && outOf(asked - missed, asked),
  );
}

/**
 * @param {Evidence} evidence
 * @param {(pupil: PupilEvidence) => unknown} onOpen
 */
export function pupilsByTables({ pupils }, onOpen) {
  const title = t("results-pupils");
  if (!pupils.length) return h("section", { class: "panel stack" }, h("h2", {}, title), h("p", {}, t("nobody-joined")));
  const row = (/** @type {PupilEvidence} */ pupil) => {
    const { id, name, tables, days, games, wins, answers, right, skipped } = pupil;
    const open = button(h("bdi", {}, name), () => onOpen(pupil), { class: "as-link", id: `pupil-${id}` });
    return [open, ...tables.map(tableCell), outOf(right, answers), skipped, games, wins, days];
  };
  const counts = ["results-totals", "results-skipped", "results-games", "results-wins", "results-days"];
  const headings = [t("name"), ...pupils[0].tables.map((each) => `÷${each.table}`), ...counts.map((key) => t(key))];
  const key = /** @type {const} */ (["shaky", "known", "unmet"]).map((mastery) =>
    h("span", { class: "standing" }, masteryMark(mastery), t(`table-is-${mastery}`)),
  );
  const notes = [h("p", { class: "row aside" }, key), h("p", { class: "aside" }, t("results-about"))];
  return h(
    "section",
    { class: "panel stack by-tables" },
    h("h2", {}, title),
    table(title, headings, pupils.map(row)),
    notes,
  );
}

/** @param {Evidence} evidence */
export function missedFacts({ facts }) {
  const item = (/** @type {FactCount} */ { number, by, asked, missed }) =>
    h("li", {}, h("b", {}, division(number, by)), " ", t("missed-of", { missed, asked }));
  const content = facts.length ? h("ul", { class: "missed" }, facts.map(item)) : h("p", {}, t("results-no-facts"));
  return h("section", { class: "panel stack" }, h("h2", {}, t("results-facts")), content);
}

/**
 * @param {PupilEvidence} pupil
 * @param {PupilDetail} detail
 */
export function onePupil({ shaky }, { grid, days }) {
  const row = (/** @type {[string, DayTally]} */ [date, { games, answers, right, asked, missed, skipped }]) => {
    const day = new Date(`${date}T12:00`).toLocaleDateString(lang, { month: "short", day: "numeric" });
    return [day, outOf(asked - missed, asked), outOf(right, answers), skipped, games];
  };
  const headings = ["results-day", "results-quotients", "results-totals", "results-skipped", "results-games"];
  const facts = list(shaky.map(({ number, by }) => `${number}\u00a0÷\u00a0${by}`));
  return h(
    "div",
    { class: "stack" },
    factGrid(grid),
    shaky.length > 0 &&
      h("div", { class: "spread" }, h("p", {}, t("slip-practise", { facts })), worksheetLink(t("worksheet"), shaky)),
    days.length > 0 &&
      table(
        t("results-days"),
        headings.map((key) => t(key)),
        days.map(row),
      ),
  );
}

/**
 * To cut apart. Each has only its own pupil's results.
 * @param {Evidence} evidence
 */
export function slips({ name: className, pupils }) {
  const today = new Date().toLocaleDateString(lang, { dateStyle: "medium" });
  const slip = (/** @type {PupilEvidence} */ { name, tables, shaky, games }) => {
    const known = tables.reduce((sum, each) => sum + each.known, 0);
    const marks = tables.map((each) =>
      h("span", { class: "standing" }, `÷${each.table}`, masteryMark(masteryOf(each))),
    );
    const facts = list(
      shaky.slice(0, MAX_FACTS).map(({ number, by }) => division(number, by).replaceAll(" ", "\u00a0")),
    );
    return h(
      "section",
      {},
      h(
        "div",
        { class: "spread" },
        h("h3", {}, h("bdi", {}, name)),
        h("small", {}, h("bdi", {}, className), ` ${today}`),
      ),
      h("p", { class: "spread" }, marks),
      h("p", {}, t("slip-done", { known, games })),
      facts && h("p", {}, h("b", {}, t("slip-practise", { facts }))),
    );
  };
  return h("div", { class: "slips" }, pupils.map(slip));
}
