// A form for people who share one device: how many they are, their names, and the rules.

import { h, put } from "../lib/dom.js";
import { numberedNames, t } from "../lib/text.js";
import { field, nameInput, playerCount } from "./fields.js";
import { attempt } from "./frame.js";
import { RulesForm } from "./rules-form.js";

/**
 * @param {RuleCard} card
 * @param {string[]} names To begin with.
 * @param {(names: string[], rules: Rules) => unknown} onStart
 */
export function seatingForm(card, names, onStart) {
  const [count, rules, fields] = [playerCount(names.length), new RulesForm(card), h("div", { class: "answers" })];
  const boxes = numberedNames(6).map((placeholder, seat) =>
    nameInput(names[seat] === placeholder ? "" : (names[seat] ?? ""), { placeholder }),
  );
  const seated = () => boxes.slice(0, Number(count.value));
  const drawFields = () =>
    put(
      fields,
      seated().map((box) => field(box.placeholder, box)),
    );
  count.onchange = drawFields;
  drawFields();
  const start = async () =>
    onStart(
      seated().map((box) => box.value.trim() || box.placeholder),
      (await rules.read()).rules,
    );
  return h(
    "form",
    { class: "stack", onsubmit: attempt(start) },
    field(t("players"), count),
    fields,
    rules.element,
    h("button", { class: "primary" }, t("start")),
  );
}
