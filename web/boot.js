// Starts a page, or says why it cannot. Browsers too old for the other scripts must be able to read this one.

function boot() {
  // All three came with Safari 15.4, Chrome 98 and Firefox 98, like the newest things that the pages use.
  if (!window.HTMLDialogElement || !window.structuredClone || !Array.prototype.at) {
    show("too-old");
    return;
  }
  // The offline edition has its scripts in the page.
  if (document.documentElement.hasAttribute("data-edition")) {
    // Every browser that gets this far has WebAssembly, unless it was turned off.
    if (typeof WebAssembly !== "object") show("no-webassembly");
    else if (!canRunEngine()) show("too-old");
    return;
  }
  var script = document.createElement("script");
  script.type = "module";
  script.src = /** @type {HTMLScriptElement} */ (document.currentScript).src.replace("boot.js", "lib/start.js");
  // A browser never asks twice for a module that it failed to get, so the whole page starts again.
  script.onerror = setTimeout.bind(window, location.reload.bind(location), 3000);
  document.head.appendChild(script);
}

/** The engine comes gzipped, and has vector instructions: Safari 16.4, Chrome 91 and Firefox 113. */
function canRunEngine() {
  // A module with one function, which returns a vector.
  var probe = [0, 97, 115, 109, 1, 0, 0, 0, 1, 5, 1, 96, 0, 1, 123, 3, 2, 1, 0, 10, 8, 1, 6, 0, 65, 0, 253, 15, 11];
  return "DecompressionStream" in window && WebAssembly.validate(new Uint8Array(probe));
}

/** @param {string} id */
function show(id) {
  /** @type {HTMLElement} */ (document.getElementById("loading")).hidden = true;
  /** @type {HTMLElement} */ (document.getElementById(id)).hidden = false;
}

boot();
