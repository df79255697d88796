// Reveals and results tell the players apart by name, so the pages let no two look alike.

import { t } from "./text.js";

/**
 * A name as the eye takes it.
 * @param {string} name
 */
function lookOf(name) {
  const visible = name.normalize("NFKC").replace(/[\p{Default_Ignorable_Code_Point}\u2800]/gu, "");
  return visible.trim().replace(/\s+/g, " ").toLowerCase();
}

/**
 * Throws unless a name can be seen, and told from the others.
 * @param {string} name
 * @param {string[]} others
 */
export function checkName(name, others) {
  if (!lookOf(name)) throw new Error(t("name-blank"));
  const twin = others.find((other) => lookOf(other) === lookOf(name));
  if (twin !== undefined) throw new Error(t("name-taken", { name: name.trim() }));
}

/**
 * Each name that looks like another, once.
 * @param {string[]} names
 */
export function namesakes(names) {
  const seen = names.map(lookOf);
  return names.filter((_, place) => seen.indexOf(seen[place]) === place && seen.lastIndexOf(seen[place]) > place);
}
