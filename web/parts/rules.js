// The rules in words, and the form that chooses them.

import { ruleCard, rulesInFile } from "../lib/backend/questions.js";
import { canShareLinks, rulesForAddress } from "../lib/links.js";
import { sharedLink } from "../lib/location.js";
import { t } from "../lib/text.js";
import { button } from "../widgets/buttons.js";
import { openDialog } from "../widgets/dialogs.js";
import { passageList } from "../widgets/passages.js";
import { RulesForm } from "../widgets/rules-form.js";
import { linkToShare } from "./invitation.js";

/** @param {GivenRules} rules To begin with. */
export async function rulesForm(rules) {
  return new RulesForm(await ruleCard(rules), { ruleCard, rulesInFile, share: canShareLinks ? shareRules : undefined });
}

/** @param {Rules} rules */
function shareRules(rules) {
  const path = `?${new URLSearchParams({ rules: rulesForAddress(rules) })}`;
  openDialog(t("share-rules"), linkToShare(sharedLink(path)));
}

/** @param {() => GivenRules} rules */
export function rulesButton(rules) {
  const open = async () => openDialog(t("rules"), passageList((await ruleCard(rules())).passages));
  return button(t("rules"), open, { class: "quiet" });
}
