// What a chat app does to a link.

/** The signs that may follow a link in a sentence, and that an app then takes for its end. */
const TRAILERS = [...`/.,;:!?)]>'" 。，、；：！？）】》」”’…\u3000\u00a0`];

const forms = TRAILERS.flatMap((sign) => [sign, encodeURIComponent(sign)]);

/**
 * The end of a link, less what was added to it. None of the pages' own links ends in such a sign.
 * @param {string} text
 */
export function withoutTrailers(text) {
  let end = text.length;
  for (;;) {
    const trailer = forms.find((form) => text.slice(Math.max(0, end - form.length), end).toUpperCase() === form);
    if (!trailer) return text.slice(0, end);
    end -= trailer.length;
  }
}
