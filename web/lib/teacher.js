// The classes that this browser runs.

import { here } from "./address.js";
import { ClassClient } from "./backend/class.js";
import { refusedWith } from "./backend/refusal.js";
import { setAddress } from "./keep.js";
import * as kept from "./kept.js";
import { link, query } from "./location.js";
import { t } from "./text.js";

/** @typedef {ClassClient<TeacherView>} Teacher */

/**
 * @param {string} code
 * @param {string} token
 * @returns {boolean} Whether it will outlast this page.
 */
function keepClass(code, token) {
  return kept.ownClasses.amend((classes) => {
    if (classes.some((each) => each.code === code && each.token === token)) return classes;
    return [{ code, token, time: Date.now() }, ...classes.filter((each) => each.code !== code)];
  });
}

/** @param {string} code */
export function forgetClass(code) {
  kept.ownClasses.amend((classes) => classes.filter((each) => each.code !== code));
}

/**
 * A link to one of a class's pages. Without storage, the token travels in its fragment.
 * @param {"class" | "projector" | "results"} page
 * @param {{code: string, token?: string}} teacher
 */
export function teacherLink(page, { code, token = "" }) {
  return link(`${page}?code=${code}${keepClass(code, token) ? "" : `#${token}`}`);
}

/**
 * The class that this page's address names. A token in its fragment is kept, and taken out of sight.
 * @returns {Promise<Teacher>}
 */
export async function classInAddress() {
  const code = query.get("code")?.toUpperCase().replace(/\W/g, "") || "-";
  const tokens = [here().hash.slice(1), kept.ownClasses.get().find((each) => each.code === code)?.token];
  for (const token of tokens.filter(Boolean)) {
    /** @type {Teacher} */
    const teacher = new ClassClient(code, token);
    const view = await teacher.view().catch((error) => {
      if (refusedWith(error, "not_found")) forgetClass(code);
      throw error;
    });
    if (!token || !view || !("pupils" in view)) continue;
    keepClass(code, token);
    setAddress(here().pathname + here().search);
    return teacher;
  }
  throw new Error(t("class-not-yours"));
}

/**
 * The classes that this browser runs, with their names. One that the server no longer has is forgotten.
 * @returns {Promise<(import("./kept.js").OwnClass & {name?: string | null})[]>}
 */
export async function ownClasses() {
  const looks = kept.ownClasses.get().map(async (own) => {
    try {
      const view = await /** @type {Teacher} */ (new ClassClient(own.code, own.token)).fetchView();
      return [{ ...own, name: view.name }];
    } catch (error) {
      if (!refusedWith(error, "not_found")) return [own];
      forgetClass(own.code);
      return [];
    }
  });
  return (await Promise.all(looks)).flat();
}

/**
 * Whether the next game will seat a pupil.
 * @param {ListedPupil} pupil
 */
export function isHere({ joined, seen, absent }) {
  return joined && seen && !absent;
}

/**
 * A class without the tables of an earlier lesson, which would only be in the way.
 * @param {TeacherView} view
 * @returns {TeacherView}
 */
export function asOfToday(view) {
  if (!view.tables_are_old) return view;
  return { ...view, tables: [], podium: [], pupils: view.pupils.map((pupil) => ({ ...pupil, table: null })) };
}
