// The dialogs that start a game on this device: against bots, or passed around.

import { enterNewRoom, ownName } from "../lib/identity.js";
import { numberedNames, t } from "../lib/text.js";
import { openDialog } from "../widgets/dialogs.js";
import { workItOutChoice } from "../widgets/fields.js";
import { opponentsForm } from "../widgets/opponents.js";
import { seatingForm } from "../widgets/seating.js";
import { rulesForm } from "./rules.js";

/** @param {GivenRules} offered */
export async function setUpBots(offered) {
  const sums = workItOutChoice(false);
  const start = (/** @type {Bot[]} */ bots, /** @type {Rules} */ rules) => {
    const others = bots.map((bot) => ({ bot }));
    return enterNewRoom({ name: ownName(), rules, work_it_out: sums.box.checked }, others);
  };
  openDialog(t("choose-bots"), opponentsForm(await rulesForm(offered), start, sums.element));
}

/** @param {GivenRules} offered */
export async function setUpSharedDevice(offered) {
  const sums = workItOutChoice(false);
  const start = (/** @type {string[]} */ [name, ...names], /** @type {Rules} */ rules) => {
    const others = names.map((name) => ({ name }));
    return enterNewRoom({ name, rules, work_it_out: sums.box.checked }, others);
  };
  openDialog(t("one-device"), seatingForm(await rulesForm(offered), numberedNames(2), start, sums.element));
}
