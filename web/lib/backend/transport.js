// Who answers: the server. The offline edition is bundled with device/index.js in this file's place.

export { fetchSetup, request, requestWithRetries } from "./http.js";
export { LiveLink } from "./socket.js";
