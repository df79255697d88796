// The worker: its first message is the engine, and each later one a request.

import { loadEngine } from "./wasm.js";

/** @param {string} packed Gzipped, and in base 64. */
function unpack(packed) {
  const text = atob(packed);
  const bytes = new Uint8Array(text.length);
  for (let index = 0; index < text.length; index++) bytes[index] = text.charCodeAt(index);
  // A blob's stream would be a request, which Safari refuses to a page that was opened from disk.
  const stream = new ReadableStream({
    start(controller) {
      controller.enqueue(bytes);
      controller.close();
    },
  });
  return new Response(stream.pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
}

self.onmessage = ({ data: packed }) => {
  const engine = unpack(packed).then(loadEngine);
  self.onmessage = async ({ data: request }) => {
    try {
      self.postMessage((await engine)(request));
    } catch (error) {
      console.error(error);
      self.postMessage(null);
    }
  };
};
