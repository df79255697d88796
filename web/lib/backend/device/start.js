// Starts the offline edition. It is one document, which loads afresh for each page.

import { edition } from "../../address.js";
import { setAddress } from "../../keep.js";

if (document.getElementById("too-old")?.hidden) {
  addEventListener("hashchange", (event) => {
    event.stopImmediatePropagation();
    // The new history entry takes over what this tab alone keeps.
    setAddress();
    location.reload();
  });
  // Without it the site still works, as long as there is a network.
  if (edition === "site") navigator.serviceWorker?.register("keeper.js").catch(console.warn);
  void import("../../start.js");
}
