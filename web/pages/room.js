// A room: its lobby or its game, for a player, the host or someone watching.

import { refusedWith, request } from "../lib/api.js";
import { h, put, redraw } from "../lib/dom.js";
import { pathId } from "../lib/place.js";
import { RoomLink } from "../lib/room-link.js";
import { identityIn, keepIdentity } from "../lib/rooms.js";
import { t } from "../lib/text.js";
import { button, main, openDialog, setFrame, showFailure, tell } from "../parts/frame.js";
import { Game } from "../parts/game.js";
import { joinForm, Players } from "../parts/lobby.js";
import { rulesButton } from "../parts/rules-form.js";
import { invitation } from "../parts/share.js";

const code = pathId.toUpperCase();
/** @type {View | undefined} */
let view;
/** @type {Presence} */
let presence = { away: [], host_away: false };
/** @type {RoomLink} */
let room;
let identity = identityIn(code);

const offline = h("p", { class: "offline", role: "status", hidden: true }, t("reconnecting"));
const [joining, content] = [h("div"), h("div", { class: "stack" })];
const players = new Players();
// The tally waits for the last reveal, or it would tell who won.
const game = new Game(() => view && players.show(room, view, presence, view.lobby && startButton(view, t("start"))));

/**
 * @param {View} now
 * @param {string} label
 */
function startButton(now, label) {
  if (!now.host && !(now.seat != null && presence.host_away)) return h("p", { class: "aside" }, t("host-starts"));
  if (now.seats.length < 2) return h("p", { class: "aside" }, t("needs-two"));
  return button(label, () => room.ask("POST", "/games", {}), { class: "primary big", id: "start" });
}

/** @param {string} name */
async function takeSeat(name) {
  const { token } = await room.ask("POST", "/seats", { name });
  remember({ token });
  connect({ token });
  draw();
}

function draw() {
  if (!view) return;
  const { lobby, finished, seats } = view;
  const mayJoin = !identity && (lobby || finished) && seats.length < 6;
  redraw(joining, mayJoin, () => mayJoin && joinForm(takeSeat));
  redraw(content, lobby, () => {
    if (!lobby) return [game.element, h("div", { class: "columns" }, game.history, players.element)];
    return [
      h("h1", {}, t("room-title", { code })),
      h(
        "div",
        { class: "columns" },
        players.element,
        h("section", { class: "panel" }, h("h2", {}, t("invite")), invitation(code)),
      ),
    ];
  });
  // Once a chair has gone, the last game's lists no longer match the seats.
  const current = lobby ? { ...view, rounds: [] } : view;
  void game.show({ room, view: current, presence, rematch: startButton(view, t("rematch")), shared: identity?.shared });
}

/**
 * Keeps a token that has proved to work. Without storage it stays in the fragment, which the server never sees.
 * @param {Identity} who
 */
function remember(who) {
  // A host who tries another player's link keeps their own token.
  const kept = identityIn(code);
  const stored = (!kept || kept.token === who.token) && keepIdentity(code, who);
  history.replaceState(
    null,
    "",
    location.pathname + location.search + (stored ? "" : `#${(who.shared ?? [who.token]).join(",")}`),
  );
}

/** @param {Identity | null} who */
function connect(who) {
  identity = who;
  let proved = false;
  room?.close();
  room = new RoomLink(code, who?.token, {
    onView(next) {
      if (who && !proved) remember(who);
      proved = true;
      view = next;
      draw();
    },
    onPresence({ away, host_away }) {
      const next = { away: identity?.shared ? [] : away, host_away };
      if (JSON.stringify(next) === JSON.stringify(presence)) return;
      presence = next;
      draw();
    },
    onOnline(online) {
      offline.hidden = online;
    },
    onRefused(refusal) {
      if (refusedWith(refusal, 404)) keepIdentity(code, null);
      if (!refusedWith(refusal, 401)) return showFailure(refusal);
      tell(t("seat-gone"));
      history.replaceState(null, "", location.pathname + location.search);
      // A stale link must not cost this browser a seat that it holds.
      const kept = identityIn(code);
      if (kept?.token === who?.token) keepIdentity(code, null);
      connect(kept?.token === who?.token ? null : kept);
    },
  });
}

/** A link that gives a seat carries its token in the fragment. */
async function enter() {
  const tokens = location.hash.slice(1).split(",").filter(Boolean);
  // The link may replace the very token that this browser holds.
  if (tokens.length && identity) {
    await request("GET", `api/rooms/${code}`, undefined, identity.token).catch(
      (error) => refusedWith(error, 401) && keepIdentity(code, null),
    );
  }
  connect(tokens.length ? { token: tokens[0], shared: tokens.length > 1 ? tokens : undefined } : identity);
}

const invite = button(t("invite"), () => openDialog(t("invite"), invitation(code)), { class: "quiet" });
setFrame(
  t("room-title", { code }),
  rulesButton(() => view?.rules ?? "standard"),
  invite,
);
put(main, offline, joining, content);
addEventListener("hashchange", enter);
await enter();
