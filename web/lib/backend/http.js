// Requests to the server, over connections that may have died without a word.

import { root } from "../address.js";
import { sleep } from "../dom.js";
import { lang } from "../location.js";
import { t } from "../text.js";
import { Refusal, refusedWith } from "./refusal.js";

/** How long a request may take, in milliseconds: one that cannot be sent again, and the first try of one that can. */
const TIMEOUT = 12_000;
const FIRST_TIMEOUT = 5000;

/** Between the tries of a request that can be sent again. */
const PAUSES = [300, 700, 1500, 3000, 5000];

/** A browser keeps this many connections to a server. */
const CONNECTIONS = 6;

/** @type {import("./refusal.js").Cause[]} */
const TRANSIENT = ["unreachable", "too_many", "storage_failed"];

/**
 * Giving up on a request also closes its connection.
 * @template T
 * @param {number} milliseconds
 * @param {(signal: AbortSignal) => Promise<T>} work
 */
async function withTimeout(milliseconds, work) {
  const giveUp = new AbortController();
  const timer = setTimeout(() => giveUp.abort(), milliseconds);
  try {
    return await work(giveUp.signal);
  } finally {
    clearTimeout(timer);
  }
}

/** @type {Promise<unknown> | undefined} */
let clearing;

/** Where one connection has died silently, the idle ones have too. This uses them all at once, to be rid of them. */
export function dropDeadConnections() {
  const probe = (/** @type {unknown} */ _, /** @type {number} */ index) =>
    withTimeout(2000, (signal) => fetch(new URL(`healthz?${index}`, root), { signal, cache: "no-store" }));
  clearing ??= Promise.allSettled(Array.from({ length: CONNECTIONS }, probe)).then(() => {
    clearing = undefined;
  });
  return clearing;
}

/**
 * @param {Call} call
 * @param {number} timeout
 * @param {"json" | "blob"} [form] Of the answer. A refusal is always JSON.
 * @returns {Promise<any>}
 */
async function send({ path, body, token, method, signal: unwanted }, timeout, form = "json") {
  if (unwanted?.aborted) throw new Refusal("unreachable", t("offline"));
  /** @type {Record<string, string>} */
  const headers = { "Accept-Language": lang, "Content-Type": "application/json" };
  if (token) headers.Authorization = `Bearer ${token}`;
  const exchange = async (/** @type {AbortSignal} */ signal) => {
    signal.addEventListener("abort", dropDeadConnections);
    // `AbortSignal.any` is too new for the phones that the served pages support.
    const either = new AbortController();
    for (const one of [signal, unwanted]) one?.addEventListener("abort", () => either.abort());
    const options = { method, headers, body: JSON.stringify(body), signal: either.signal };
    const response = await fetch(new URL(path, root), options);
    return { ok: response.ok, answer: await response[response.ok ? form : "json"]() };
  };
  const { ok, answer } = await withTimeout(timeout, exchange).catch(() => {
    throw new Refusal("unreachable", t("offline"));
  });
  if (!ok) throw new Refusal(answer.error, answer.message);
  return answer;
}

/**
 * Sends a request once.
 * @param {Call} call
 */
export function request(call, timeout = TIMEOUT) {
  return send(call, timeout);
}

/**
 * @param {Call} call
 * @returns {Promise<Blob>}
 */
export function fetchFile(call) {
  return send(call, TIMEOUT, "blob");
}

/**
 * For a request that is harmless to send again: it rides out a bad connection or a restart.
 * @param {Call} call
 */
export async function requestWithRetries(call) {
  // Later tries wait longer, in case the answer is only slow.
  let timeout = FIRST_TIMEOUT;
  for (const pause of PAUSES) {
    try {
      return await send(call, timeout);
    } catch (error) {
      if (!refusedWith(error, ...TRANSIENT)) throw error;
      await Promise.all([sleep(pause), clearing]);
      timeout = Math.min(2 * timeout, 4 * FIRST_TIMEOUT);
    }
  }
  return send(call, timeout);
}

/**
 * Tries for as long as it takes, since no page can say anything without it.
 * @param {string} language
 * @returns {Promise<Setup>}
 */
export async function fetchSetup(language) {
  for (;;) {
    const fetched = await withTimeout(FIRST_TIMEOUT, async (signal) => {
      const response = await fetch(new URL(`page/text?lang=${language}`, root), { signal });
      return response.ok && response.json();
    }).catch(dropDeadConnections);
    if (fetched) return fetched;
    await sleep(1000);
  }
}
