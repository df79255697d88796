// A seeded fuzzer for links that hold what they share. `DSS_FUZZ_SECONDS` makes it go on for that long.

import { readFileSync } from "node:fs";
import { uniformInt } from "pure-rand/distribution/uniformInt";
import { xoroshiro128plus } from "pure-rand/generator/xoroshiro128plus";
import { expect, openAfresh, test } from "./support.js";

const RECORD = JSON.parse(readFileSync("tests/fixtures/records/split-sevens.json", "utf8"));
const RULES = { cards: [2, 3, 7, 56], same: "split", division: "coprime", forfeit: true, target: 30 };
const LINKS = [
  ["/review#game=", RECORD],
  ["/?rules=", RULES],
  ["/lab?rules=", RULES],
  ["/print?rules=", RULES],
  ["/puzzles?seed=7&rules=", RULES],
];
const ODD_VALUES = [null, true, -1, 0, 7, 99, 100, 1.5, 1e30, "", "split", "<img src=x id=injected>", [], [[]], {}];

const random = xoroshiro128plus(1);
const below = (limit) => uniformInt(random, 0, limit - 1);
const pick = (items) => items[below(items.length)];

/** With one part, at any depth, swapped for an odd value. */
function mutated(value) {
  if (typeof value !== "object" || value === null || Object.keys(value).length === 0 || below(8) === 0) {
    return pick(ODD_VALUES);
  }
  const key = pick(Object.keys(value));
  return Object.assign(structuredClone(value), { [key]: mutated(value[key]) });
}

test("no link breaks a page, or gets an answer in a programmer's words @site", async ({ visit, edition }) => {
  const seconds = Number(process.env.DSS_FUZZ_SECONDS ?? 0);
  test.setTimeout(test.info().timeout + 1000 * seconds);
  const end = Date.now() + 1000 * seconds;
  const page = await visit("/");
  for (let done = 0; done < 25 || Date.now() < end; done++) {
    const [start, held] = LINKS[done % LINKS.length];
    const text = encodeURIComponent(JSON.stringify(mutated(held)));
    // A chat may cut a link short, even inside an escape.
    const path = start + (below(5) === 0 ? text.slice(0, below(text.length)) : text);
    await openAfresh(page, edition.address(path));
    await expect(page.locator("main h1").first(), path).toBeAttached();
    await expect(page.locator("main"), path).not.toContainText(/undefined|NaN|\[object|Error|Cannot read|is not a f/);
    await expect(page.locator("#injected"), path).toHaveCount(0);
  }
});
