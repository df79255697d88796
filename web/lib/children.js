// The children who share this device. kept.js gives each their own stars, facts and games.

import { journeyState } from "./backend/questions.js";
import * as kept from "./kept.js";
import { checkName } from "./names.js";
import { runs } from "./puzzle-runs.js";
import { setup } from "./setup.js";
import { t } from "./text.js";
import { unfinishedCodes } from "./unfinished.js";

/** @typedef {import("./kept.js").Profile} Profile */

const MAX_CHILDREN = 12;

/** @returns {Profile[]} Until one has been set up, the first child goes by the name that was last played under. */
export function children() {
  const unnamed = t("player-number", { number: 1 });
  return kept.children.get().map((child) => ({ ...child, name: child.name || kept.ownedBy("").name.get() || unnamed }));
}

export function currentChild() {
  const all = children();
  return all.find(({ id }) => id === kept.childId) ?? all[0];
}

/**
 * Whether a child has been given no name and has played nothing, so that their place may be someone else's.
 * @param {string} id
 */
export function isUnused(id) {
  const { journey, facts, finishedGames, unfinishedGames, name } = kept.ownedBy(id);
  const lists = [Object.values(facts.get()).flat(), finishedGames.get(), unfinishedGames.get(), runs(id)];
  return !name.get() && !Object.keys(journey.get().stops).length && lists.every((list) => !list?.length);
}

/**
 * It is refused unless a game's record can hold this name.
 * @param {string} name
 */
export function checkPlayable(name) {
  return journeyState({ stop: setup.journey[0].name, name, tables: [] });
}

export function newChildId() {
  if (children().length >= MAX_CHILDREN) throw new Error(t("children-too-many", { count: MAX_CHILDREN }));
  return crypto.getRandomValues(new Uint32Array(1))[0].toString(36);
}

/**
 * Adds a child, or changes one.
 * @param {Profile} child
 * @returns {boolean} Whether that will outlast this page.
 */
export function keepChild({ id, name, picture }) {
  const others = children().filter((other) => other.id !== id);
  checkName(
    name,
    others.map((other) => other.name),
  );
  const child = { id, name: name.trim(), picture };
  // Before there is a second child's room to mistake for the first's.
  if (!kept.childId) kept.unfinishedGames.set(unfinishedCodes());
  const all = kept.children.get();
  const place = all.findIndex((other) => other.id === id);
  all[place < 0 ? all.length : place] = child;
  return [kept.ownedBy(id).name.set(child.name), kept.children.set(all)].every(Boolean);
}

/** @param {string} id */
export function removeChild(id) {
  const others = kept.children.get().filter((child) => child.id !== id);
  const own = kept.ownedBy(id);
  for (const thing of Object.values(own)) thing.set(null);
  // Without these lists, what earlier releases kept would come back.
  if (!id) for (const list of [own.unfinishedGames, own.puzzleRuns]) list.set([]);
  kept.children.set(others.length ? others : null);
}

/**
 * A page stays with the child for whom it was opened, so it starts again.
 * @param {string} id
 */
export function switchTo(id) {
  kept.chosenChild.set(id);
  location.reload();
}
