// A room: its lobby or its game, for a player, the host or someone watching.

import { insist, refusedWith, request } from "../lib/api.js";
import { h, put, redraw } from "../lib/dom.js";
import { keep, recall } from "../lib/keep.js";
import { pathId } from "../lib/place.js";
import { RoomLink } from "../lib/room-link.js";
import { identityIn, isRunning, keepIdentity } from "../lib/rooms.js";
import { t } from "../lib/text.js";
import { button, confirmFirst, main, openDialog, setFrame, showFailure, tell } from "../parts/frame.js";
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
  // Reveals and results tell the players apart by name.
  if (view?.seats.some((seat) => seat.name.toLowerCase() === name.trim().toLowerCase()))
    throw new Error(t("name-taken", { name: name.trim() }));
  const { token } = await room.ask("POST", "/seats", { name });
  const earlier = recall("last-room");
  remember({ token });
  connect({ token });
  draw();
  if (earlier && earlier !== code) await offerToLeave(earlier);
}

/**
 * Someone who sat down at the wrong table first would keep it waiting.
 * @param {string} other Its code.
 */
async function offerToLeave(other) {
  const token = identityIn(other)?.token;
  const there = token && (await viewAs(token, other));
  if (!there || there.host || !there.lobby) return;
  confirmFirst(t("leave-other-sure", { code: other }), t("leave-other"), async () => {
    // Seats may have moved up while the question stood.
    const now = await viewAs(token, other);
    if (now) await request("DELETE", `api/rooms/${other}/seats/${now.seat}`, undefined, token);
    keepIdentity(other, null);
  });
}

function draw() {
  if (!view) return;
  const { lobby, finished, seats } = view;
  const [full, between] = [seats.length === 6, lobby || finished];
  redraw(joining, identity ? null : [full, between], () => {
    if (identity) return null;
    return between && !full ? joinForm(takeSeat) : h("p", { class: "task" }, full ? t("table-full") : t("join-later"));
  });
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
      // A name that the host has corrected is the one to offer next time.
      const [before, after] = [view, next].map((each) => each?.seats[each.seat ?? -1]?.name);
      if (proved && before && after && before !== after) keep("name", after);
      if (view && isRunning(view) && next.lobby && !next.winners.length) tell(t("game-stopped"));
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
      history.replaceState(null, "", location.pathname + location.search);
      // A stale link must not cost this browser a seat that it holds.
      const kept = identityIn(code);
      const other = kept?.token === who?.token ? null : kept;
      if (!other) {
        tell(t("seat-gone"));
        keepIdentity(code, null);
      }
      connect(other);
    },
  });
}

/**
 * Swaps a link's token for a new one, so that a code shown on a projector works only once.
 * @param {string} token
 */
async function claim(token) {
  const fresh = crypto.getRandomValues(new Uint32Array(5)).join("-");
  // A resend is refused if the first one arrived, so only the new token can tell whether it worked.
  const ignoreSpent = (/** @type {unknown} */ error) => refusedWith(error, 401, 409) || Promise.reject(error);
  await insist("POST", `page/rooms/${code}/claim`, { token: fresh }, token).catch(ignoreSpent);
  if (await viewAs(fresh)) keepIdentity(code, { token: fresh });
  return fresh;
}

/**
 * @param {string} token
 * @param {string} at The room's code.
 * @returns {Promise<View | null>} Null if the token or the room is gone.
 */
function viewAs(token, at = code) {
  return insist("GET", `api/rooms/${at}`, undefined, token).catch((error) =>
    refusedWith(error, 401, 404) ? null : Promise.reject(error),
  );
}

/** The fragment holds this page's own tokens, or after `claim=` one that the host has handed out. */
async function enter() {
  const fragment = location.hash.slice(1);
  let tokens = fragment
    .replace(/^claim=/, "")
    .split(",")
    .filter(Boolean);
  const held = identityIn(code);
  // The link may replace the very token that this browser holds.
  const own = tokens.length && held ? await viewAs(held.token) : undefined;
  if (own === null) keepIdentity(code, null);
  // A host who tries the link out does not use it up.
  if (tokens.length && fragment.startsWith("claim=") && !own?.host) tokens = [await claim(tokens[0])];
  connect(tokens.length ? { token: tokens[0], shared: tokens.length > 1 ? tokens : undefined } : identity);
}

const invite = button(t("invite"), () => openDialog(t("invite"), invitation(code)), { class: "quiet" });
setFrame(
  t("room-title", { code }),
  rulesButton(() => view?.rules ?? "standard"),
  invite,
);
put(main, offline, joining, content);
addEventListener("hashchange", () => enter().catch(showFailure));
await enter().catch(showFailure);
