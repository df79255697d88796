// The worker: one message is the engine, as text, and each other one a request.

import { loadEngine } from "./wasm.js";

/** @param {string} base64 */
function decode(base64) {
  // Browsers of 2025 and later do this many times faster.
  const native = Reflect.get(Uint8Array, "fromBase64");
  if (native) return native(base64);
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let index = 0; index < text.length; index++) bytes[index] = text.charCodeAt(index);
  return bytes;
}

/** @param {string} packed Gzipped, and in base 64. */
function unpack(packed) {
  const bytes = decode(packed);
  // A blob's stream would be a request, which Safari refuses to a page that was opened from disk.
  const stream = new ReadableStream({
    start(controller) {
      controller.enqueue(bytes);
      controller.close();
    },
  });
  return new Response(stream.pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
}

const engine = new Promise((resolve) => {
  addEventListener("message", ({ data }) => typeof data === "string" && resolve(data));
})
  .then(unpack)
  .then(loadEngine);

addEventListener("message", async ({ data: request }) => {
  if (typeof request === "string") return;
  try {
    self.postMessage((await engine)(request));
  } catch (error) {
    console.error(error);
    self.postMessage(null);
  }
});
