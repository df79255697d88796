// Answers requests on this device, and keeps its rooms in the browser's storage.

import { amend, keep, recall, watch } from "../../keep.js";
import { lang } from "../../location.js";
import { Refusal } from "../refusal.js";
import { Lane } from "./lane.js";

/** Each new game against bots opens a room, so the oldest ones make way. Their finished games stay listed. */
const MAX_ROOMS = 20;

/** What may take the solver a while has a worker of its own, so that a move or a reveal never waits for it. */
const SLOW = /\/(think|hint|review|puzzle|attempt|position)$/;

const [quick, slow, lab] = [new Lane(), new Lane(), new Lane()];
const changes = new EventTarget();

/** @param {string} path */
function laneFor(path) {
  if (path === "page/balance") return lab;
  return SLOW.test(path) ? slow : quick;
}

/** @param {string} code */
const keyOf = (code) => `device-room.${code}`;

/**
 * Calls back when this tab or another has changed a room.
 * @param {string} code
 * @param {() => void} listener
 * @param {AbortSignal} signal
 */
export function watchRoom(code, listener, signal) {
  changes.addEventListener(code, listener, { signal });
  watch(keyOf(code), listener, signal);
}

/** @param {string} code */
function makeRoomFor(code) {
  amend("device-rooms", (/** @type {string[] | null} */ earlier) => {
    const codes = [code, ...(earlier ?? [])];
    for (const old of codes.splice(MAX_ROOMS)) {
      for (const key of [keyOf(old), `room.${old}`, `following.${old}`, `sums.${old}`]) keep(key, null);
    }
    return codes;
  });
}

/**
 * @param {Call} call
 * @returns {Promise<any>}
 */
export async function request(call) {
  const asked = call.path.match(/\/rooms\/(\w+)/)?.[1];
  const before = asked ? recall(keyOf(asked)) : null;
  const { signal, ...sent } = call;
  const asking = { ...sent, body: JSON.stringify(call.body ?? {}), lang, stored: before };
  const { ok, answer, stored } = await laneFor(call.path).ask(asking, signal);
  if (!ok) throw new Refusal(answer.error, answer.message);
  if (stored === null) return answer;

  // Something else has changed the room meanwhile, so the request is made again of the new one.
  if (asked && recall(keyOf(asked)) !== before) return request(call);
  if (!asked) makeRoomFor(answer.room);
  const code = asked ?? answer.room;
  keep(keyOf(code), stored);
  changes.dispatchEvent(new Event(code));
  return answer;
}
