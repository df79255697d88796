// Opening rooms, and remembering the seats that this browser holds.

import { request } from "./api.js";
import { keep, recall } from "./keep.js";
import { link } from "./place.js";
import { t } from "./text.js";

/** @param {View} view */
export function isRunning(view) {
  return view.game > 0 && !view.finished;
}

export function ownName() {
  return recall("name") || t("player-number", { number: 1 });
}

/**
 * @param {string} code
 * @returns {Identity | null}
 */
export function identityIn(code) {
  return recall(`room.${code}`);
}

/**
 * @param {string} code
 * @param {Identity | null} identity
 */
export function keepIdentity(code, identity) {
  if (identity || recall("last-room") === code) keep("last-room", identity && code);
  return keep(`room.${code}`, identity);
}

/**
 * Opens a room and goes there. With other seats filled, it also starts the game.
 * @param {{name: string, rules?: Rules | string}} options
 * @param {({bot: string} | {name: string})[]} others
 */
export async function enterNewRoom(options, others = []) {
  const { room, token } = await request("POST", "api/rooms", options);
  const tokens = [token];
  for (const other of others) tokens.push((await request("POST", `api/rooms/${room}/seats`, other, token)).token);
  if (others.length) await request("POST", `api/rooms/${room}/games`, {}, token);
  const shared = others.some((other) => "name" in other) ? tokens : undefined;
  // Without storage, the seat lives in the address's fragment, which the server never sees.
  const kept = keepIdentity(room, { token, shared });
  location.assign(link(`r/${room}`) + (kept ? "" : `#${(shared ?? [token]).join(",")}`));
}
