// What a chat app does to a link.

/** A sign that may follow a link in a sentence, plain or escaped, or a byte of the Chinese words that follow it. */
const TRAILER = /([/.,;:!?)\]>'"]|%(2[01279CE]|3[ABEF]|5D|[89A-F][\dA-F]))$/i;

/**
 * The end of a link, less what an app took for a part of it. None of the pages' own links ends in such a sign.
 * @param {string} escaped As the browser has it.
 */
export function withoutTrailers(escaped) {
  let end = escaped.length;
  for (;;) {
    const trailer = escaped.slice(Math.max(0, end - 3), end).match(TRAILER);
    if (!trailer) return escaped.slice(0, end);
    end -= trailer[0].length;
  }
}
