// What this browser remembers. Storage can be full or forbidden, and the pages must still work.

/**
 * @param {string} key
 * @returns {any}
 */
export function recall(key) {
  try {
    return JSON.parse(localStorage.getItem(`dss.${key}`) ?? "null");
  } catch {
    return null;
  }
}

/**
 * @param {string} key
 * @param {unknown} value Null forgets it.
 * @returns {boolean} Whether it was kept.
 */
export function keep(key, value) {
  try {
    if (value === null) localStorage.removeItem(`dss.${key}`);
    else localStorage.setItem(`dss.${key}`, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}
