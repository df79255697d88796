// The earlier rounds, each of which can be watched again.

import { explain } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { t } from "../lib/text.js";
import { nameTag } from "./card.js";
import { button, openDialog } from "./frame.js";
import { Reveal, totalsBefore } from "./reveal.js";

/**
 * @param {Rules} rules
 * @param {string[]} names
 * @param {Played[]} rounds
 */
export function history(rules, names, rounds) {
  if (!rounds.length) return null;
  const replay = async (/** @type {number} */ index) => {
    const [reveal, round] = [new Reveal(), await explain(rules, rounds[index].table, names)];
    reveal.board.show({ names });
    openDialog(t("round-number", { round: index + 1 }), reveal.element).classList.add("wide");
    void reveal.play(round, totalsBefore(rounds, index, names.length));
  };
  const rows = rounds.map(({ table, points }, index) => {
    const again = button(`▶ ${index + 1}`, () => replay(index), {
      class: "small",
      id: `again-${index}`,
      "aria-label": t("replay-round", { round: index + 1 }),
    });
    return h(
      "tr",
      {},
      h("th", { scope: "row" }, again),
      table.map((pair, seat) =>
        h(
          "td",
          {},
          pair.map((value) => h("span", { class: "chip" }, `${value} `)),
          h("b", {}, `+${points[seat]}`),
        ),
      ),
    );
  });
  const head = h(
    "tr",
    {},
    h("th", { scope: "col" }, t("column-round")),
    names.map((name, seat) => h("th", { scope: "col" }, nameTag(seat, name))),
  );
  return h(
    "section",
    { class: "panel" },
    h("h2", {}, t("earlier-rounds")),
    scrolling(t("earlier-rounds"), h("table", {}, h("thead", {}, head), h("tbody", {}, rows))),
  );
}

/**
 * A wide table scrolls within the page, by keyboard too.
 * @param {string} label
 * @param {HTMLElement} table
 */
export function scrolling(label, table) {
  return h("div", { class: "scrolling", tabindex: 0, role: "group", "aria-label": label }, table);
}
