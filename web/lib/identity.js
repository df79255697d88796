// The seats that this browser holds, and the names of those who sit in them.

import { openRoom, RoomClient } from "./backend/room.js";
import * as kept from "./kept.js";
import { link } from "./location.js";
import { t } from "./text.js";

export function ownName() {
  return kept.name.get() || t("player-number", { number: 1 });
}

/** @param {string} code */
export function identityIn(code) {
  return kept.identity(code).get();
}

/**
 * @param {string} code
 * @param {Identity | null} identity
 * @returns {boolean} Whether it will outlast this page.
 */
export function keepIdentity(code, identity) {
  if (identity || kept.lastRoom.get() === code) kept.lastRoom.set(identity && code);
  return kept.identity(code).set(identity);
}

/**
 * Without storage, a seat lives in the address's fragment, which the server never sees.
 * @param {Identity} identity
 */
export function fragmentFor({ token, shared }) {
  return `#${(shared ?? [token]).join(",")}`;
}

/**
 * Picks a token for a room or a class. It is kept before it is sent, so that the place that it gets is found again
 * even if the answer is lost and the page is reloaded.
 * @param {string} code
 * @returns {string}
 */
export function nextToken(code) {
  const token = kept.nextToken(code).get() ?? crypto.getRandomValues(new Uint32Array(5)).join("-");
  kept.nextToken(code).set(token);
  return token;
}

/**
 * Gets a seat under a token that this page picks.
 * @param {string} code
 * @param {(token: string) => Promise<unknown>} send
 */
export async function getSeat(code, send) {
  const token = nextToken(code);
  await send(token);
  return adoptSeat(code, token);
}

/**
 * Finishes a `getSeat` that a reload cut short.
 * @param {string} code
 */
export async function resumeGettingSeat(code) {
  const token = kept.nextToken(code).get();
  if (token) await adoptSeat(code, token);
}

/**
 * @param {string} code
 * @param {string} token
 * @returns {Promise<Identity | null>} Null if the token has no seat.
 */
async function adoptSeat(code, token) {
  const view = await new RoomClient(code, token).view();
  const held = identityIn(code);
  const shared = held?.shared?.map((old, seat) => (seat === view?.seat ? token : old));
  const identity = view && (held && shared ? { token: held.token, shared } : { token });
  if (identity) keepIdentity(code, identity);
  kept.nextToken(code).set(null);
  return identity;
}

/**
 * Opens a room and goes there. With other seats filled, it also starts the game.
 * @param {RoomOptions} options
 * @param {Sit[]} others
 */
export async function enterNewRoom(options, others = []) {
  const { room: code, token } = await openRoom(options);
  const room = new RoomClient(code, token);
  const tokens = [token];
  for (const other of others) tokens.push((await room.sit(other)).token ?? "");
  if (others.length) await room.start();
  const identity = { token, shared: others.some((other) => other.name) ? tokens : undefined };
  location.assign(link(`r/${code}${keepIdentity(code, identity) ? "" : fragmentFor(identity)}`));
}
