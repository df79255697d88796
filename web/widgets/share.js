// Links for other devices: as a QR code, and to copy.

import { h, svg } from "../lib/dom.js";
import { isLoopback, sharedLink } from "../lib/location.js";
import { t } from "../lib/text.js";
import { button } from "./buttons.js";
import { showToast } from "./messages.js";

/** @param {Promise<QrDrawing>} drawing */
export function qrCode(drawing) {
  const image = svg("svg", { class: "qr", role: "img", "aria-label": t("qr-code") });
  drawing.then(({ size, path }) => {
    image.setAttribute("viewBox", `-4 -4 ${size + 8} ${size + 8}`);
    image.append(svg("path", { d: path }));
  }, showToast);
  return image;
}

/** @param {string} url */
export function copyable(url) {
  const box = h("input", { value: url, readonly: true, "aria-label": t("link"), onfocus: () => box.select() });
  const copy = async () => {
    box.select();
    // A plain-http address has no clipboard API, but the old command works there.
    const copied = await navigator.clipboard?.writeText(url).then(
      () => true,
      () => false,
    );
    showToast(copied || document.execCommand("copy") ? t("copied") : t("copy-by-hand"));
  };
  return h("div", { class: "row joined" }, box, button(t("copy"), copy));
}

/** Says so when links cannot work on other devices. */
export function reachNote() {
  return (
    isLoopback(new URL(sharedLink(""))) &&
    h("p", { class: "aside" }, t("only-here"), " ", h("code", {}, "dss serve --host 0.0.0.0"))
  );
}
