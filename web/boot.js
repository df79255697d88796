// Starts a page, or says why it cannot. Browsers too old for the other scripts must be able to read this one.

function boot() {
  // All three came with Safari 15.4, Chrome 98 and Firefox 98, like the newest things that the pages use.
  if (!window.HTMLDialogElement || !window.structuredClone || !Array.prototype.at) {
    show("too-old");
    return;
  }
  var script = document.createElement("script");
  script.type = "module";
  script.src = /** @type {HTMLScriptElement} */ (document.currentScript).src.replace("boot.js", "lib/start.js");
  // A browser never asks twice for a module that it failed to get, so the whole page starts again.
  script.onerror = setTimeout.bind(window, location.reload.bind(location), 3000);
  document.head.appendChild(script);
}

/** @param {string} id */
function show(id) {
  /** @type {HTMLElement} */ (document.getElementById("loading")).hidden = true;
  /** @type {HTMLElement} */ (document.getElementById(id)).hidden = false;
}

boot();
