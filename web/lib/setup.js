// The sentences, lists and limits that come from the program. They are there before any page's script runs.

/** @type {Setup} */
export let setup;

/** @param {Setup} fetched */
export function useSetup(fetched) {
  setup = fetched;
}
