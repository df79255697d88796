// Fetches what every page needs, and then runs the page's own script.

import { here } from "./address.js";
import { fetchSetup } from "./backend/transport.js";
import { followAddress, lang } from "./location.js";
import { setup, useSetup } from "./setup.js";

/** @type {{leave?: () => boolean} | undefined} The script of the page on show. */
let page;

/** The server names the page. Without one, it is found from the address. */
function pageName() {
  const fits = (/** @type {Page} */ { path }) =>
    new RegExp(`^/${path.replace(/{\w+}/, "[^/]+")}$`).test(here().pathname);
  return document.body.dataset.page ?? setup.pages.find(fits)?.name ?? "lost";
}

async function runPage() {
  const name = pageName();
  document.body.className = name;
  // A browser never asks twice for a module that it failed to get, so the whole page starts again.
  page = await import(`../pages/${name}.js`).catch((error) => {
    console.error(error);
    setTimeout(() => location.reload(), 3000);
  });
}

/**
 * Offline, loading the document again means starting the engine again. The front page leaves nothing running, so the
 * page at the new address can simply take its place.
 * @returns {boolean} Whether it did.
 */
export function leaveFrontPage() {
  if (!page?.leave || pageName() === "home" || !followAddress() || !page.leave()) return false;
  page = undefined;
  void runPage();
  return true;
}

void fetchSetup(lang).then(useSetup).then(runPage);
