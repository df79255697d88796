// Who this page is in a class: it joins once, and finds its token again after that.

import { here } from "../lib/address.js";
import { ClassClient } from "../lib/backend/class.js";
import { nextToken } from "../lib/identity.js";
import { setAddress } from "../lib/keep.js";
import * as kept from "../lib/kept.js";
import { t } from "../lib/text.js";
import { showToast } from "../widgets/messages.js";

/** @typedef {ClassClient<PupilView>} Pupil */

/**
 * @param {string} code
 * @param {string | null} token
 */
export function keepPlace(code, token) {
  kept.placeInClass(code).set(token);
  if (token || kept.lastClass.get() === code) kept.lastClass.set(token && code);
}

/**
 * @param {string} code
 * @returns {Promise<Pupil | null>} Null for someone who has yet to join.
 */
export async function findPlace(code) {
  const handedOut = here().hash.match(/^#claim=(\w+)/)?.[1];
  if (handedOut) {
    // Others may have seen the teacher's link, so its token is swapped for a new one.
    await new ClassClient(code, handedOut).claim({ token: nextToken(code) });
    setAddress(here().pathname + here().search);
  }
  for (const token of [kept.nextToken(code).get(), kept.placeInClass(code).get()]) {
    if (!token) continue;
    /** @type {Pupil} */
    const pupil = new ClassClient(code, token);
    if (!(await pupil.view())) continue;
    keepPlace(code, token);
    if (token === kept.nextToken(code).get()) kept.nextToken(code).set(null);
    return pupil;
  }
  // This refuses a code that names no class.
  await new ClassClient(code).view();
  if (handedOut) showToast(t("place-link-used"));
  return null;
}

/**
 * @param {string} code
 * @param {string} name
 */
export async function enrol(code, name) {
  // Another tab may have joined while this one showed its form.
  if (await findPlace(code)) return;
  await new ClassClient(code).join({ name, token: nextToken(code) });
}
