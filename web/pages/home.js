// The front page: one tap to a game, and the way to everything else.

import { request, ruleCard } from "../lib/api.js";
import { h, put } from "../lib/dom.js";
import { keep, recall } from "../lib/keep.js";
import { link } from "../lib/place.js";
import { enterNewRoom, ownName } from "../lib/rooms.js";
import { numberedNames, t } from "../lib/text.js";
import { card } from "../parts/card.js";
import { field, nameInput } from "../parts/fields.js";
import { attempt, button, main, openDialog, setFrame } from "../parts/frame.js";
import { rulesButton } from "../parts/rules-form.js";
import { seatingForm } from "../parts/seating.js";

/** @param {string} bot */
const against = (bot) => () => enterNewRoom({ name: ownName() }, [{ bot }]);

function askNameThenOpen() {
  const name = nameInput(recall("name") ?? "", { required: true, autofocus: true });
  const open = () => {
    keep("name", name.value);
    return enterNewRoom({ name: name.value });
  };
  openDialog(
    t("open-room"),
    h(
      "form",
      { class: "stack", onsubmit: attempt(open) },
      field(t("your-name"), name),
      h("button", { class: "primary" }, t("open-room")),
    ),
  );
}

async function setUpSharedDevice() {
  const start = (/** @type {string[]} */ [name, ...others], /** @type {Rules} */ rules) =>
    enterNewRoom(
      { name, rules },
      others.map((name) => ({ name })),
    );
  openDialog(t("one-device"), seatingForm(await ruleCard("standard"), numberedNames(2), start));
}

const code = h("input", {
  required: true,
  autocapitalize: "characters",
  autocomplete: "off",
  spellcheck: "false",
  class: "code",
});
async function join() {
  // NFKC reads the full-width letters of a Chinese keyboard.
  const typed =
    code.value
      .normalize("NFKC")
      .replace(/[^a-z0-9]/gi, "")
      .toUpperCase() || "-";
  // Asking first keeps a mistyped code in its box, to be mended.
  await request("GET", `api/rooms/${typed}`);
  location.assign(link(`r/${typed}`));
}

/** @param {[string, string]} page Its name, and a sign for it. */
function tile([page, sign]) {
  return h(
    "a",
    { class: "tile", href: link(page) },
    h("span", { class: "sign", "aria-hidden": "true" }, sign),
    h("b", {}, t(`page-${page}`)),
    h("span", {}, t(`about-${page}`)),
  );
}

/** @type {[string, string][]} */
const PAGES = [
  ["learn", "÷"],
  ["puzzles", "?"],
  ["referee", "+"],
  ["class", "⊞"],
  ["print", "✂"],
  ["review", "%"],
];
const lastRoom = recall("last-room");

setFrame(
  t("tagline"),
  rulesButton(() => "standard"),
);
put(
  main,
  h(
    "section",
    { class: "hero" },
    h(
      "div",
      { class: "fan", "aria-hidden": "true" },
      card(0, 8),
      h("b", {}, "÷"),
      card(1, 2),
      h("b", {}, "="),
      card(2, 4),
    ),
    h("h1", {}, t("tagline")),
    h("p", {}, t("pitch")),
    h(
      "div",
      { class: "row centred" },
      button(t("play-now"), against("greedy"), { class: "primary big" }),
      button(t("play-expert"), against("expert"), { class: "big" }),
    ),
    lastRoom && h("a", { href: link(`r/${lastRoom}`) }, t("back-to-room", { code: lastRoom })),
  ),
  h(
    "section",
    { class: "panel stack" },
    h("h2", {}, t("with-friends")),
    h(
      "div",
      { class: "ways" },

      h(
        "form",
        { class: "row joined", onsubmit: attempt(join) },
        field(t("room-code"), code),
        h("button", {}, t("join")),
      ),
      button(t("open-room"), askNameThenOpen),
      button(t("one-device"), setUpSharedDevice),
    ),
  ),
  h("nav", { class: "tiles", "aria-label": t("more") }, PAGES.map(tile)),
);
