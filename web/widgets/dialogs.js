// Dialogs.

import { h } from "../lib/dom.js";
import { t } from "../lib/text.js";
import { button } from "./buttons.js";

/**
 * @param {string} title
 * @param {Child[]} content
 */
export function openDialog(title, ...content) {
  const close = button("✕", () => dialog.close(), { class: "quiet", "aria-label": t("close") });
  const dialog = h(
    "dialog",
    { "aria-label": title, onclose: () => dialog.remove() },
    h("div", { class: "spread" }, h("h2", {}, title), close),
    content,
  );
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/**
 * Asks before something that cannot be undone.
 * @param {string} question
 * @param {string} yes
 * @param {() => unknown} action
 * @param {Child[]} others More buttons.
 */
export function confirmFirst(question, yes, action, ...others) {
  const agree = async () => {
    await action();
    dialog.close();
  };
  const dialog = openDialog(
    question,
    h(
      "div",
      { class: "row" },
      button(yes, agree, { class: "primary", id: "agree" }),
      others,
      button(t("cancel"), () => dialog.close()),
    ),
  );
}
