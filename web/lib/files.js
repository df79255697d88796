// Users' files, read as editors save them.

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
