// Requests to the server.

import { sleep } from "./dom.js";
import { lang, root } from "./place.js";
import { t } from "./text.js";

const PATIENCE = 20_000;

export class Refusal extends Error {
  /**
   * @param {number} status 0 if the server was not reached.
   * @param {string} message
   */
  constructor(status, message) {
    super(message.charAt(0).toUpperCase() + message.slice(1));
    this.status = status;
  }
}

/**
 * @param {unknown} error
 * @param {number[]} statuses
 */
export function refusedWith(error, ...statuses) {
  return error instanceof Refusal && statuses.includes(error.status);
}

/**
 * @param {string} method
 * @param {string} path
 * @param {unknown} [body]
 * @param {string} [token]
 * @returns {Promise<any>}
 */
export async function request(method, path, body, token) {
  const giveUp = new AbortController();
  const timer = setTimeout(() => giveUp.abort(), PATIENCE);
  try {
    const response = await fetch(new URL(path, root), {
      method,
      headers: {
        "Accept-Language": lang,
        "Content-Type": "application/json",
        ...(token && { Authorization: `Bearer ${token}` }),
      },
      body: JSON.stringify(body),
      signal: giveUp.signal,
    });
    const answer = await response.json();
    if (!response.ok) throw new Refusal(response.status, answer.message);
    return answer;
  } catch (error) {
    throw error instanceof Refusal ? error : new Refusal(0, t("offline"));
  } finally {
    clearTimeout(timer);
  }
}

/**
 * As `request`, for one that is harmless to send again: it rides out a bad connection or a restart.
 * @param {Parameters<typeof request>} what
 */
export async function insist(...what) {
  for (const pause of [300, 700, 1500, 3000, 5000]) {
    try {
      return await request(...what);
    } catch (error) {
      if (!refusedWith(error, 0, 429, 503)) throw error;
      await sleep(pause);
    }
  }
  return request(...what);
}

/**
 * The steps of a table. The pages hold no copy of the rules.
 * @param {Rules | string} rules
 * @param {Pair[]} table
 * @param {string[]} names
 * @returns {Promise<Explained>}
 */
export function explain(rules, table, names) {
  return insist("POST", "page/round", { rules, table, names });
}

/**
 * @param {Rules | string} rules
 * @returns {Promise<RuleCard>}
 */
export function ruleCard(rules) {
  return insist("POST", "page/rules", { rules });
}
