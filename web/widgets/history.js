// The earlier rounds, each of which can be watched again.

import { h } from "../lib/dom.js";
import { totalsBefore } from "../lib/game-state.js";
import { t } from "../lib/text.js";
import { button } from "./buttons.js";
import { nameTag } from "./card.js";
import { openDialog } from "./dialogs.js";
import { Reveal } from "./reveal.js";

/**
 * @param {string[]} names
 * @param {Played[]} rounds
 * @param {(table: Pair[]) => Promise<Explained>} explain
 */
export function earlierRounds(names, rounds, explain) {
  if (!rounds.length) return null;
  const replay = async (/** @type {number} */ index) => {
    const round = await explain(rounds[index].table);
    const reveal = new Reveal();
    reveal.board.show({ names });
    const dialog = openDialog(t("round-number", { round: index + 1 }), reveal.element);
    dialog.classList.add("wide");
    dialog.addEventListener("close", () => reveal.destroy());
    void reveal.play(round, totalsBefore(rounds, index));
  };
  const rows = rounds.map(({ table, points }, index) => {
    const label = t("replay-round", { round: index + 1 });
    const again = button(`▶ ${index + 1}`, () => replay(index), {
      class: "small",
      id: `again-${index}`,
      "aria-label": label,
    });
    const cells = table.map((pair, seat) => h("td", {}, chips(pair), h("b", {}, `+${points[seat]}`)));
    return [again, cells];
  });
  const head = [t("column-round"), ...names.map((name, seat) => nameTag(seat, name))];
  return h(
    "section",
    { class: "panel" },
    h("h2", {}, t("earlier-rounds")),
    scrollingTable(t("earlier-rounds"), head, rows),
  );
}

/** @param {Pair} pair */
export function chips(pair) {
  return pair.map((value) => h("span", { class: "chip" }, `${value} `));
}

/**
 * A wide table scrolls within the page, by keyboard too.
 * @param {string} label
 * @param {Child[]} head
 * @param {Child[][]} rows Each has its heading, and then its `td`s.
 */
export function scrollingTable(label, head, rows) {
  const columns = head.map((heading) => h("th", { scope: "col" }, heading));
  const body = rows.map(([heading, ...cells]) => h("tr", {}, h("th", { scope: "row" }, heading), cells));
  const table = h("table", {}, h("thead", {}, h("tr", {}, columns)), h("tbody", {}, body));
  return h("div", { class: "scrolling", tabindex: 0, role: "group", "aria-label": label }, table);
}
