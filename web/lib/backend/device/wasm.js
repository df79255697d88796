// Calls the engine that offline/ compiles to.

/**
 * @typedef {object} EngineRequest
 * @property {string} method
 * @property {string} path
 * @property {string} body As JSON.
 * @property {string} lang
 * @property {string} [token]
 * @property {string | null} [stored] The room in the path.
 */

/** @typedef {{ok: boolean, answer: any, stored: string | null}} EngineReply */

/**
 * @typedef {object} Exports
 * @property {WebAssembly.Memory} memory
 * @property {(length: number) => number} reserve
 * @property {() => number} answer
 * @property {() => number} buffer
 */

/**
 * @param {BufferSource} wasm
 * @returns {Promise<(request: EngineRequest) => EngineReply>} Once it has thrown, it is of no more use.
 */
export async function loadEngine(wasm) {
  const { instance } = await WebAssembly.instantiate(wasm);
  const { memory, reserve, answer, buffer } = /** @type {Exports} */ (instance.exports);
  return (request) => {
    const entropy = [...crypto.getRandomValues(new Uint8Array(32))];
    const bytes = new TextEncoder().encode(JSON.stringify({ ...request, now: Date.now(), entropy }));
    // Each call may move the memory, so it is looked at afresh.
    const start = reserve(bytes.length);
    new Uint8Array(memory.buffer).set(bytes, start);
    const length = answer();
    return JSON.parse(new TextDecoder().decode(new Uint8Array(memory.buffer, buffer(), length)));
  };
}
