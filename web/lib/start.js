// Fetches what every page needs, and then runs the page's own script.

import { fetchSetup } from "./backend/http.js";
import { lang } from "./place.js";
import { useSetup } from "./setup.js";

async function start() {
  useSetup(await fetchSetup(lang));
  // A browser never asks twice for a module that it failed to get, so the whole page starts again.
  await import(`../pages/${document.body.dataset.page}.js`).catch((error) => {
    console.error(error);
    setTimeout(() => location.reload(), 3000);
  });
}

void start();
