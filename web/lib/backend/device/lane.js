// One worker, which answers requests in turn, and is replaced when it fails.

import { t } from "../../text.js";
import { Refusal } from "../refusal.js";

/** @typedef {import("./wasm.js").EngineRequest} EngineRequest */
/** @typedef {import("./wasm.js").EngineReply} EngineReply */

/** How long each try may take, in milliseconds. A worker can die without a word. */
const PATIENCE = [15_000, 180_000];

/** The engine is the last thing in the file. */
const engineHasArrived = new Promise((resolve) => addEventListener("DOMContentLoaded", resolve));

/** @param {string} id */
export function embedded(id) {
  const element = document.getElementById(id);
  return (element instanceof HTMLTemplateElement ? element.content : element)?.textContent ?? "";
}

export class Lane {
  /** @type {Worker | undefined} */
  #worker;
  /** @type {Promise<unknown>} */
  #last = engineHasArrived;

  /** Starts the engine ahead of the first request. */
  warmUp() {
    this.#worker ??= startWorker();
  }

  /**
   * @param {EngineRequest} request
   * @param {AbortSignal} [unwanted] Ends the worker, if it is at work on this request.
   */
  ask(request, unwanted) {
    const reply = this.#last.then(() => this.#askWithRetry(request, unwanted));
    this.#last = reply.catch(() => {});
    return reply;
  }

  /**
   * @param {EngineRequest} request
   * @param {AbortSignal} [unwanted]
   */
  async #askWithRetry(request, unwanted) {
    // What can be cancelled may take its time.
    for (const patience of unwanted ? PATIENCE.slice(-1) : PATIENCE) {
      if (unwanted?.aborted) break;
      const reply = await this.#try(request, patience, unwanted);
      if (reply) return reply;
      this.#worker?.terminate();
      this.#worker = undefined;
    }
    throw new Refusal("internal_error", t("engine-failed"));
  }

  /**
   * @param {EngineRequest} request
   * @param {number} patience
   * @param {AbortSignal} [unwanted]
   * @returns {Promise<EngineReply | null>} Null if the worker failed.
   */
  #try(request, patience, unwanted) {
    this.#worker ??= startWorker();
    const worker = this.#worker;
    return new Promise((resolve) => {
      const timer = setTimeout(resolve, patience, null);
      const settle = (/** @type {EngineReply | null} */ reply) => {
        clearTimeout(timer);
        resolve(reply);
      };
      unwanted?.addEventListener("abort", () => settle(null));
      worker.onmessage = (event) => settle(event.data);
      worker.onerror = () => settle(null);
      worker.postMessage(request);
    });
  }
}

/** A page that was opened from disk may start only a classic worker, and only from a blob. */
function startWorker() {
  const worker = new Worker(URL.createObjectURL(new Blob([embedded("worker")], { type: "text/javascript" })));
  void engineHasArrived.then(() => worker.postMessage(embedded("engine")));
  return worker;
}
