// Starts the offline edition. It is one document, which loads afresh for each page but the one after the front page.

import { setAddress } from "../../keep.js";

// boot.js hides this if the browser cannot run the engine.
if (!document.getElementById("loading")?.hidden) {
  const started = import("../../start.js");
  addEventListener("hashchange", async (event) => {
    event.stopImmediatePropagation();
    // The new history entry takes over what this tab alone keeps.
    setAddress();
    if (!(await started).leaveFrontPage()) location.reload();
  });
}
