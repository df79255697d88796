// Who answers in the offline edition: this device. It stands in for ../transport.js.

import { embedded } from "./lane.js";

export { LiveLink } from "./link.js";
export { request, request as requestWithRetries } from "./requests.js";

/**
 * The build asked the engine for this, so that a page shows before the engine has started.
 * @param {string} language
 * @returns {Promise<Setup>}
 */
export async function fetchSetup(language) {
  return JSON.parse(embedded("setups"))[language];
}
