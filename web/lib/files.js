// Users' files: read as editors save them, and written as downloads.

import { h } from "./dom.js";

/**
 * @param {Blob} file
 * @param {TextDecoderOptions} [options]
 */
export async function readText(file, options) {
  const bytes = new Uint8Array(await file.arrayBuffer());
  // Notepad's UTF-16 begins with a byte-order mark.
  const encoding = { 255: "utf-16le", 254: "utf-16be" }[bytes[0]] ?? "utf-8";
  return new TextDecoder(encoding, options).decode(bytes);
}

/**
 * An address that holds a record's file, for a link with `download`.
 * @param {RecordFile} record
 */
export function recordFile(record) {
  return `data:application/json,${encodeURIComponent(`${JSON.stringify(record)}\n`)}`;
}

export const RECORD_NAME = "dss-game.json";

/** @param {RecordFile} record */
export function download(record) {
  h("a", { href: recordFile(record), download: RECORD_NAME }).click();
}

/**
 * @param {Blob} file
 * @param {string} name
 */
export function save(file, name) {
  const href = URL.createObjectURL(file);
  h("a", { href, download: name }).click();
  // The browser may ask where to put it before it reads it.
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
