// All that can be asked of one class.

import { fetchFile } from "./http.js";
import { nullIf } from "./refusal.js";
import { request, requestWithRetries } from "./transport.js";

/**
 * @param {RoomOptions} options
 * @returns {Promise<ClassOpened>}
 */
export function openClass(options) {
  return request({ method: "POST", path: "api/classes", body: options });
}

/**
 * @param {string} code A room's or a class's.
 * @returns {Promise<string>} The path of its page.
 */
export function pageForCode(code) {
  return request({ method: "GET", path: `page/codes/${code}` });
}

/**
 * A class, as its teacher or one pupil can use it. What is harmless to send again is sent again.
 * @template {TeacherView | PupilView} View
 */
export class ClassClient {
  /**
   * @param {string} code
   * @param {string} [token]
   */
  constructor(code, token) {
    this.code = code;
    this.token = token;
    this.events = `page/classes/${code}/events`;
  }

  /**
   * @param {string} method
   * @param {string} below
   * @param {unknown} [body]
   */
  #api(method, below, body) {
    return { path: `api/classes/${this.code}${below}`, body, method, token: this.token };
  }

  /**
   * @param {string} action
   * @param {unknown} body
   */
  #page(action, body) {
    return { path: `page/classes/${this.code}/${action}`, body, method: "POST", token: this.token };
  }

  /**
   * One quick look, which is refused with the reason if the class or the token is gone.
   * @param {number} [timeout]
   * @returns {Promise<View>}
   */
  fetchView(timeout) {
    return request(this.#api("GET", ""), timeout);
  }

  /** @returns {Promise<View | null>} Null if the token does not work. */
  view() {
    return requestWithRetries(this.#api("GET", "")).catch(nullIf("unauthorized"));
  }

  /** @param {JoinClass} join */
  join(join) {
    return requestWithRetries(this.#page("join", join));
  }

  /**
   * A resend is refused if the first one arrived, so only the new token can tell whether it worked.
   * @param {ClaimPlace} claim
   */
  claim(claim) {
    return requestWithRetries(this.#page("claim", claim)).catch(nullIf("unauthorized", "conflict"));
  }

  takeSeatBack() {
    return requestWithRetries(this.#page("return", {}));
  }

  /**
   * @param {PuzzleQuestion} puzzle
   * @param {Attempt} attempt
   * @returns {Promise<Marked>}
   */
  markPuzzle(puzzle, attempt) {
    return requestWithRetries(this.#page("attempt", /** @satisfies {AttemptQuestion} */ ({ puzzle, attempt })));
  }

  /** @param {RoomOptions} settings */
  configure(settings) {
    return requestWithRetries(this.#page("settings", settings));
  }

  /** @param {Door} door */
  setDoor(door) {
    return requestWithRetries(this.#page("door", door));
  }

  /** @param {StartGames} start */
  startGames(start) {
    return request(this.#api("POST", "/games", start));
  }

  /** @param {StartTable} start */
  startTable(start) {
    return request(this.#page("start-table", start));
  }

  /** @param {StopTables} stop */
  stop(stop) {
    return requestWithRetries(this.#page("stop", stop));
  }

  /** @param {MovePupil} move */
  move(move) {
    return requestWithRetries(this.#page("move", move));
  }

  /** @param {Rename} rename */
  rename(rename) {
    return requestWithRetries(this.#page("rename", rename));
  }

  /** @param {Remove} remove */
  remove(remove) {
    return requestWithRetries(this.#page("remove", remove)).catch(nullIf("not_found"));
  }

  /** @param {StandIn} standIn */
  standIn(standIn) {
    return request(this.#page("stand-in", standIn));
  }

  /**
   * @param {NewLink} newLink
   * @returns {Promise<PupilToken>}
   */
  newLink(newLink) {
    return requestWithRetries(this.#page("new-link", newLink));
  }

  /** @returns {Promise<Results>} */
  results() {
    return requestWithRetries(this.#api("GET", "/results"));
  }

  resultsFile() {
    return fetchFile(this.#api("GET", "/results?format=csv"));
  }

  delete() {
    return requestWithRetries(this.#api("DELETE", "")).catch(nullIf("not_found"));
  }
}
