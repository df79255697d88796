// The site's service worker, which keeps it working offline and fetches new releases.

import { edition } from "./address.js";

/** @param {(take: () => void) => void} onNewRelease Hears when one is ready, and how to change over to it. */
export async function keepSiteOffline(onNewRelease) {
  const workers = navigator.serviceWorker;
  if (edition !== "site" || !workers) return;
  const registration = await workers.register("keeper.js");
  const take = () => {
    // Another tab may have changed over already.
    if (!registration.waiting) return location.reload();
    workers.addEventListener("controllerchange", () => location.reload());
    registration.waiting.postMessage("take over");
  };
  const look = () => registration.waiting && workers.controller && onNewRelease(take);
  const watch = () => registration.installing?.addEventListener("statechange", look);
  registration.addEventListener("updatefound", watch);
  watch();
  look();
}
