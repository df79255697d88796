// Fetches what every page needs, and then runs the page's own script.

import { here } from "./address.js";
import { fetchSetup } from "./backend/transport.js";
import { lang } from "./location.js";
import { setup, useSetup } from "./setup.js";

/** The server names the page. Without one, it is found from the address. */
function pageName() {
  const fits = (/** @type {Page} */ { path }) =>
    new RegExp(`^/${path.replace(/{\w+}/, "[^/]+")}$`).test(here().pathname);
  return document.body.dataset.page ?? setup.pages.find(fits)?.name ?? "lost";
}

async function start() {
  useSetup(await fetchSetup(lang));
  const name = pageName();
  document.body.className = name;
  // A browser never asks twice for a module that it failed to get, so the whole page starts again.
  await import(`../pages/${name}.js`).catch((error) => {
    console.error(error);
    setTimeout(() => location.reload(), 3000);
  });
}

void start();
