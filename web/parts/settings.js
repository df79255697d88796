// The host's settings, for one room or for a class.

import { h } from "../lib/dom.js";
import { t } from "../lib/text.js";
import { guarded } from "../widgets/buttons.js";
import { openDialog } from "../widgets/dialogs.js";
import { checkbox, checkboxField, field, timerChoice, workItOutChoice } from "../widgets/fields.js";
import { rulesForm } from "./rules.js";

/**
 * The fields, and a way to read them.
 * @param {Omit<Settings, "rules"> & {rules: GivenRules}} settings
 * @param {boolean} running Rules cannot change during a game.
 */
export async function settingsFields(settings, running = false) {
  const rules = await rulesForm(settings.rules);
  const [timer, hints] = [timerChoice(settings.timer), checkbox(settings.hints)];
  const sums = workItOutChoice(settings.work_it_out);
  return {
    fields: [
      !running && rules.element,
      sums.element,
      field(t("timer"), timer),
      checkboxField(t("hints-for-all"), hints),
    ],
    /** @returns {Promise<Settings>} */
    read: async () => ({
      rules: (await rules.read()).rules,
      timer: Number(timer.value) || null,
      hints: hints.checked,
      work_it_out: sums.box.checked,
    }),
  };
}

/**
 * @param {Settings} settings
 * @param {boolean} running
 * @param {(settings: Settings) => Promise<unknown>} store
 */
export async function editSettings(settings, running, store) {
  const { fields, read } = await settingsFields(settings, running);
  const save = async () => {
    await store(await read());
    dialog.close();
  };
  const dialog = openDialog(
    t("settings"),
    h(
      "form",
      { class: "docked set-up", onsubmit: guarded(save) },
      fields,
      h("button", { class: "primary" }, t("save")),
    ),
  );
}
