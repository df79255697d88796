// The front page: one tap to a game, and the way to everything else.

import { RoomClient } from "../lib/backend/room.js";
import { h, put } from "../lib/dom.js";
import { enterNewRoom, ownName } from "../lib/identity.js";
import { keep, recall } from "../lib/keep.js";
import { checkName } from "../lib/names.js";
import { link } from "../lib/place.js";
import { setup } from "../lib/setup.js";
import { numberedNames, t } from "../lib/text.js";
import { rulesButton, rulesForm } from "../parts/rules.js";
import { attempt, button } from "../widgets/buttons.js";
import { card } from "../widgets/card.js";
import { openDialog } from "../widgets/dialogs.js";
import { field, nameInput } from "../widgets/fields.js";
import { main, setFrame } from "../widgets/frame.js";
import { seatingForm } from "../widgets/seating.js";

/** @param {Bot} bot */
const against = (bot) => () => enterNewRoom({ name: ownName() }, [{ bot }]);

function askNameThenOpen() {
  const name = nameInput(recall("name") ?? "", { required: true, autofocus: true });
  const open = () => {
    checkName(name.value, []);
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
  openDialog(t("one-device"), seatingForm(await rulesForm("standard"), numberedNames(2), start));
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
  const typed = code.value.normalize("NFKC");
  // A whole invitation may be pasted, or a link that gives a seat back.
  const [, inLink, claim = ""] = typed.match(/\/r\/(\w+)[^\s#]*(#claim=\w+)?/i) ?? [];
  const room = (inLink ?? typed).replace(/[^a-z0-9]/gi, "").toUpperCase() || "-";
  // Asking first keeps a mistyped code in its box, to be mended.
  await new RoomClient(room).look();
  location.assign(link(`r/${room}`) + claim);
}

/** @param {Page} page */
function tile({ name, path, tile }) {
  return h(
    "a",
    { class: "tile", href: link(path) },
    h("span", { class: "sign", "aria-hidden": "true" }, tile),
    h("b", {}, t(`page-${name}`)),
    h("span", {}, t(`about-${name}`)),
  );
}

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
  h("nav", { class: "tiles", "aria-label": t("more") }, setup.pages.filter((page) => page.tile).map(tile)),
);
