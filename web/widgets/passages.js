// Headings with their sentences.

import { h } from "../lib/dom.js";

/**
 * @param {ToldPassage[]} passages
 */
export function passageList(passages) {
  return h(
    "div",
    { class: "passages" },
    passages.map(({ title, lines }) =>
      h(
        "section",
        {},
        h("h3", {}, title),
        lines.map((line) => h("p", {}, line)),
      ),
    ),
  );
}
