// A form for a game against bots: how many, which, and the rules.

import { h, put, range } from "../lib/dom.js";
import { setup } from "../lib/setup.js";
import { t } from "../lib/text.js";
import { guarded } from "./buttons.js";
import { field, playerCount, select } from "./fields.js";

/**
 * @param {import("./rules-form.js").RulesForm} rules
 * @param {(bots: Bot[], rules: Rules) => unknown} onStart
 * @param {Child} [more] Further fields.
 */
export function opponentsForm(rules, onStart, more) {
  const count = playerCount(2);
  const fields = h("div", { class: "answers" });
  const kinds = setup.bots.map((bot) => /** @type {[string, string]} */ ([bot, t(`bot-${bot}`)]));
  const choices = range(5).map(() => select(kinds, "greedy"));
  const seated = () => choices.slice(0, Number(count.value) - 1);
  const drawFields = () => {
    const labelled = seated().map((choice, index) => field(t("opponent-number", { number: index + 1 }), choice));
    put(fields, labelled);
    rules.seat(Number(count.value));
  };
  count.onchange = drawFields;
  drawFields();
  const start = async () => {
    const bots = seated().map((choice) => /** @type {Bot} */ (choice.value));
    await onStart(bots, (await rules.read()).rules);
  };
  const submit = h("button", { class: "primary" }, t("start"));
  const parts = [field(t("players"), count), fields, rules.element, more, submit];
  return h("form", { class: "docked set-up", onsubmit: guarded(start) }, parts);
}
