// The front page: one tap to a game, and the way to everything else.

import { isOnDevice } from "../lib/address.js";
import { pageForCode } from "../lib/backend/class.js";
import { ruleCard } from "../lib/backend/questions.js";
import { h, put } from "../lib/dom.js";
import { enterNewRoom, ownName } from "../lib/identity.js";
import * as kept from "../lib/kept.js";
import { rulesForAddress, rulesInAddress } from "../lib/links.js";
import { link } from "../lib/location.js";
import { checkName } from "../lib/names.js";
import { setup } from "../lib/setup.js";
import { t } from "../lib/text.js";
import { setUpBots, setUpSharedDevice } from "../parts/new-game.js";
import { rulesButton } from "../parts/rules.js";
import { unfinishedList } from "../parts/unfinished.js";
import { button, guarded } from "../widgets/buttons.js";
import { card } from "../widgets/card.js";
import { openDialog } from "../widgets/dialogs.js";
import { field, nameInput } from "../widgets/fields.js";
import { main, setFrame, showFailure } from "../widgets/frame.js";
import { passageList } from "../widgets/passages.js";
import { serverNote } from "../widgets/server-note.js";

/** The page of games has them all. */
const UNFINISHED_SHOWN = 3;

/** @param {Bot} bot */
const against = (bot) => () => enterNewRoom({ name: ownName() }, [{ bot }]);

/** @param {GivenRules} rules */
function askNameThenOpen(rules) {
  const name = nameInput(kept.name.get(), { required: true, autofocus: true });
  const open = () => {
    checkName(name.value, []);
    kept.name.set(name.value);
    return enterNewRoom({ name: name.value, rules });
  };
  openDialog(
    t("open-room"),
    h(
      "form",
      { class: "stack", onsubmit: guarded(open) },
      field(t("your-name"), name),
      h("button", { class: "primary" }, t("open-room")),
    ),
  );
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
  const [, inLink, claim = ""] = typed.match(/\/[rc]\/(\w+)[^\s#]*(#claim=\w+)?/i) ?? [];
  const cleaned = (inLink ?? typed).replace(/[^a-z0-9]/gi, "").toUpperCase() || "-";
  // Asking first keeps a mistyped code in its box, to be mended.
  const page = await pageForCode(cleaned);
  location.assign(link(`${page}${claim}`));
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

function hero() {
  const lastRoom = kept.lastRoom.get();
  const isFirstVisit = !lastRoom && !kept.finishedGames.get().length;
  const fan = [card(0, 8), h("b", {}, "÷"), card(1, 2), h("b", {}, "="), card(2, 4)];
  const buttons = [
    isFirstVisit && h("a", { class: "primary big button", href: link("learn") }, t("page-learn")),
    button(t("play-now"), against("greedy"), { class: isFirstVisit ? "big" : "primary big" }),
  ];
  const harder = [button(t("play-expert"), against("expert")), button(t("choose-bots"), () => setUpBots("standard"))];
  const lastClass = kept.lastClass.get();
  const back = isOnDevice ? t("back-to-own-table") : t("back-to-room", { code: lastRoom ?? "" });
  return h(
    "section",
    { class: "hero" },
    h("div", { class: "fan", "aria-hidden": "true" }, fan),
    h("h1", {}, t("tagline")),
    h("p", {}, t("pitch")),
    h("div", { class: "row centred leading" }, buttons),
    h("div", { class: "row centred" }, harder),
    lastRoom && h("a", { href: link(`r/${lastRoom}`) }, back),
    lastClass && h("a", { href: link(`c/${lastClass}`) }, t("back-to-class", { code: lastClass })),
  );
}

/**
 * In place of the hero, for someone who has followed a link to custom rules.
 * @param {RuleCard} card
 */
function sharedRules({ rules, passages }) {
  const print = link(`print?${new URLSearchParams({ rules: rulesForAddress(rules) })}`);
  const buttons = [
    button(t("play-these-rules"), () => setUpBots(rules), { class: "primary" }),
    h("a", { class: "button", href: print }, t("page-print")),
  ];
  const words = [h("h2", {}, t("rules")), passageList(passages)];
  const parts = [h("h1", {}, t("shared-rules")), h("div", { class: "row" }, buttons), words];
  return h("section", { class: "panel stack" }, parts);
}

/** @param {GivenRules} rules */
function withFriends(rules) {
  const joining = [field(t("room-code"), code), h("button", {}, t("join"))];
  const overNetwork = [
    h("form", { class: "row joined", onsubmit: guarded(join) }, joining),
    button(t("open-room"), () => askNameThenOpen(rules)),
  ];
  const ways = [!isOnDevice && overNetwork, button(t("one-device"), () => setUpSharedDevice(rules))];
  const parts = [h("h2", {}, t("with-friends")), h("div", { class: "ways" }, ways), isOnDevice && serverNote()];
  return h("section", { class: "panel stack" }, parts);
}

async function begin() {
  const shared = rulesInAddress();
  const rules = shared ?? "standard";
  const tiles = h(
    "nav",
    { class: "tiles", "aria-label": t("more") },
    setup.pages.filter((page) => page.tile).map(tile),
  );
  const help = rulesButton(() => rules);
  setFrame(t("tagline"), help);
  put(
    main,
    shared ? sharedRules(await ruleCard(shared)) : hero(),
    unfinishedList(UNFINISHED_SHOWN),
    withFriends(rules),
    tiles,
  );
}

let isDrawn = false;

/** Clears the way for another page, unless it may yet draw over that. */
export function leave() {
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  put(main);
  scrollTo(0, 0);
  return isDrawn;
}

begin()
  .then(() => (isDrawn = true))
  .catch(showFailure);
