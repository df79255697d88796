// A class's results, for its teacher: each pupil's games and sums, and the facts to go over.

import { isOnDevice } from "../lib/address.js";
import { refusedWith } from "../lib/backend/refusal.js";
import { h, put, redraw, sleep } from "../lib/dom.js";
import { lang } from "../lib/location.js";
import { classInAddress, teacherLink } from "../lib/teacher.js";
import { division, t } from "../lib/text.js";
import { button } from "../widgets/buttons.js";
import { main, setFrame, showFailure } from "../widgets/frame.js";
import { printButton, save } from "../widgets/output.js";
import { classNeedsServer } from "../widgets/server-note.js";

/** Between looks, in milliseconds. */
const REFRESH = 3000;
const FACTS_SHOWN = 10;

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

/** @param {Results} results */
function byPupil({ pupils }) {
  const row = (/** @type {PupilResult} */ { name, games, wins, answers, right }) => {
    const part = answers > 0 && ` (${Math.round((100 * right) / answers)}%)`;
    return [h("bdi", {}, name), games, wins, answers, [right, part]];
  };
  const inOrder = [...pupils].sort((one, other) => one.name.localeCompare(other.name, lang, { numeric: true }));
  const headings = [t("name"), t("results-games"), t("results-wins"), t("results-answers"), t("results-right")];
  const title = t("results-pupils");
  const content = pupils.length ? table(title, headings, inOrder.map(row)) : h("p", {}, t("nobody-joined"));
  return h(
    "section",
    { class: "panel stack" },
    h("h2", {}, title),
    content,
    h("p", { class: "aside" }, t("results-about")),
  );
}

/** @param {Results} results */
function byFact({ facts }) {
  const row = (/** @type {FactCount} */ { number, by, asked, missed }) => [division(number, by), missed, asked];
  const headings = [t("results-fact"), t("results-missed"), t("results-asked")];
  const title = t("results-facts");
  const rows = facts.slice(0, FACTS_SHOWN).map(row);
  const content = rows.length ? table(title, headings, rows) : h("p", {}, t("results-no-facts"));
  return h("section", { class: "panel stack" }, h("h2", {}, title), content);
}

async function begin() {
  if (isOnDevice) return put(main, classNeedsServer());
  const teacher = await classInAddress();
  const title = t("results-title", { code: teacher.code });
  const buttons = [
    printButton(),
    button(t("results-download"), async () => save(await teacher.resultsFile(), `dss-${teacher.code}.csv`)),
    h("a", { class: "button", href: teacherLink("class", teacher) }, t("back-to-desk")),
  ];
  const tables = h("div", { class: "stack" });
  setFrame(title);
  put(main, h("h1", {}, title), h("div", { class: "row controls" }, buttons), tables);
  for (;;) {
    try {
      const results = await teacher.results();
      redraw(tables, results, () => [byPupil(results), byFact(results)]);
    } catch (error) {
      if (!refusedWith(error, "unreachable") || !tables.hasChildNodes()) throw error;
    }
    await sleep(REFRESH);
  }
}

begin().catch(showFailure);
