// Files and paper. A chat app's own browser makes neither, and gives no sign of that, so the page says what to do.

import { h } from "../lib/dom.js";
import { t } from "../lib/text.js";
import { button } from "./buttons.js";
import { showToast } from "./messages.js";

/**
 * @param {Blob} file
 * @param {string} name
 */
export function save(file, name) {
  const href = URL.createObjectURL(file);
  h("a", { href, download: name }).click();
  showToast(t("saving", { name }));
  // The browser may ask where to put it before it reads it.
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/**
 * A link that downloads a game.
 * @param {RecordFile} record
 */
export function downloadButton(record) {
  const name = "dss-game.json";
  const href = `data:application/json,${encodeURIComponent(`${JSON.stringify(record)}\n`)}`;
  const onclick = () => showToast(t("saving", { name }));
  return h("a", { class: "button", href, download: name, onclick }, t("download-record"));
}

export function printButton() {
  const onclick = () => {
    const warning = setTimeout(() => showToast(t("cannot-print")), 2000);
    addEventListener("beforeprint", () => clearTimeout(warning), { once: true });
    print();
  };
  return button(t("print-now"), onclick, { class: "primary" });
}
