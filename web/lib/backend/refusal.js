// Why a request failed.

/** @typedef {Code | "unreachable"} Cause */

export class Refusal extends Error {
  /**
   * @param {Cause} code
   * @param {string} message
   */
  constructor(code, message) {
    super(message.charAt(0).toUpperCase() + message.slice(1));
    this.code = code;
  }
}

/**
 * @param {unknown} error
 * @param {Cause[]} codes
 */
export function refusedWith(error, ...codes) {
  return error instanceof Refusal && codes.includes(error.code);
}

/**
 * For `catch`: turns these refusals into null, and passes any other error on.
 * @param {Cause[]} codes
 */
export function nullIf(...codes) {
  return (/** @type {unknown} */ error) => (refusedWith(error, ...codes) ? null : Promise.reject(error));
}
