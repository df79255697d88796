// What surrounds every page: the header, dialogs, and messages for eyes and for screen readers.

import { h, put } from "../lib/dom.js";
import { lang, link, root } from "../lib/place.js";
import { t } from "../lib/text.js";

export const main = h("main");
const tools = h("div", { class: "tools" });
const toast = h("div", { class: "toast", role: "alert" });
const announcer = h("div", { class: "unseen", "aria-live": "polite" });

const otherLanguage = h(
  "a",
  { class: "quiet button", lang: lang === "en" ? "zh" : "en", href: "?" },
  lang === "en" ? "中文" : "English",
);
// Built on use, since a page may have changed its own address.
otherLanguage.addEventListener("click", () => {
  const url = new URL(location.href);
  url.searchParams.set("lang", otherLanguage.lang);
  otherLanguage.href = url.href;
});

const logo = h("img", { src: new URL("assets/icon.svg", root), alt: "", width: 32, height: 32 });
document.body.append(
  h(
    "header",
    {},
    h("a", { class: "brand", href: link(""), "aria-label": t("home-link") }, logo, "DSS"),
    tools,
    otherLanguage,
  ),
  main,
  toast,
  announcer,
);

/**
 * @param {string} title
 * @param {Child[]} buttons For the header.
 */
export function setFrame(title, ...buttons) {
  document.title = `${title} · DSS`;
  put(tools, buttons);
}

/** @param {string} text Read out by screen readers. */
export function announce(text) {
  announcer.append(h("p", {}, text));
  while (announcer.children.length > 3) announcer.firstChild?.remove();
}

/** @param {unknown} news A sentence or an error. */
export function tell(news) {
  const note = h("p", {}, news instanceof Error ? news.message : String(news));
  // An open dialog covers the rest of the page.
  ([...document.querySelectorAll("dialog[open]")].pop() ?? document.body).append(toast);
  put(toast, note);
  setTimeout(() => note.remove(), 6000);
}

/**
 * An event handler that shows its failure, and ignores a second tap while the first is at work.
 * @param {(event: Event) => unknown} action
 */
export function attempt(action) {
  let busy = false;
  return async (/** @type {Event} */ event) => {
    if (event.type === "submit") event.preventDefault();
    if (busy) return;
    busy = true;
    try {
      await action(event);
    } catch (error) {
      tell(error);
    }
    busy = false;
  };
}

/**
 * @param {Child} label
 * @param {(event: Event) => unknown} action
 * @param {Record<string, unknown>} attributes
 */
export function button(label, action, attributes = {}) {
  return h("button", { type: "button", onclick: attempt(action), ...attributes }, label);
}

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
 */
export function confirmFirst(question, yes, action) {
  const agree = async () => {
    await action();
    dialog.close();
  };
  const dialog = openDialog(
    question,
    h(
      "div",
      { class: "row" },
      button(yes, agree, { class: "primary" }),
      button(t("cancel"), () => dialog.close()),
    ),
  );
}

/**
 * A page that cannot be shown says why, and leads home.
 * @param {unknown} error
 */
export function showFailure(error) {
  const home = h("a", { class: "primary button", href: link("") }, t("home-link"));
  put(
    main,
    h(
      "section",
      { class: "panel centred" },
      h("h1", {}, t("failure-title")),
      h("p", {}, error instanceof Error ? error.message : String(error)),
      home,
    ),
  );
}

/**
 * @param {Passage[]} passages
 * @param {"h2" | "h3"} level
 */
export function passageList(passages, level = "h3") {
  return h(
    "div",
    { class: "passages" },
    passages.map(({ title, lines }) =>
      h(
        "section",
        {},
        h(level, {}, title),
        lines.map((line) => h("p", {}, line)),
      ),
    ),
  );
}
