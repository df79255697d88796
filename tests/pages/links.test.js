import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { withoutTrailers } from "../../web/lib/chat.js";
import { packGame, unpackGame } from "../../web/lib/packed-game.js";

function sample(name) {
  const { format, rules, players, rounds } = JSON.parse(readFileSync(`tests/fixtures/records/${name}`, "utf8"));
  return { format, rules, players, rounds };
}

test("every sample record comes back from its word", () => {
  for (const name of readdirSync("tests/fixtures/records")) {
    assert.match(packGame(sample(name)), /^[0-9A-Za-z]+$/);
    assert.deepEqual(unpackGame(packGame(sample(name))), sample(name), name);
  }
});

test("a word that was sent stays readable", () => {
  const parts = [
    "QNbjsF4GzEBYJ4q65Dv4QjUZDyjKPFtCxcUJU2xoCFwjLuukbXUkEExVrC1IfBjGRLumanNr8Ggvj0QotDrclqprcwT7YYbpkJ9U",
    "sY1G4RZDttYmw4dTiW7cGFoOlx7UFgGwfeFHhhoqfC48GIb96Cn3wODTJvJwt5gyLvq46QM05ZvX9kjBcrRi",
  ];
  assert.deepEqual(unpackGame(parts.join("")), sample("standard.json"));
});

test("forty rounds of six with the largest deck and long names leave room for an address", () => {
  const cards = [11, 12, 21, 24, 33, 36, 48, 56, 63, 72, 98, 99];
  const rules = { ...sample("race.json").rules, cards, same: "split", tie_break: "latest", target: 1000 };
  const players = [..."甲乙丙丁戊己"].map((sign) => ({ name: `${sign.repeat(23)}🦊`, seat: "expert" }));
  const pair = (place) => cards.slice(2 * (place % 6), 2 * (place % 6) + 2);
  const rounds = Array.from({ length: 40 }, (_, round) => players.map((_, seat) => pair(round + seat)));
  const record = { format: 2, rules, players, rounds };
  assert.ok(packGame(record).length < 1000 - "https://someone.github.io/dss/#/review~g=".length);
  assert.deepEqual(unpackGame(packGame(record)), record);
});

test("a word that is cut short anywhere is refused", () => {
  const word = packGame(sample("race.json"));
  for (let length = 0; length < word.length; length++) assert.throws(() => unpackGame(word.slice(0, length)));
});

test("a link loses what a chat added, and nothing of its own", () => {
  for (const link of ["r/BCDFGH", "puzzles?seed=7", "review#game=%7B%22n%22%3A%22%E7%8E%8B%22%7D", ""]) {
    for (const added of ["", "/", ".", ").", "%20", "%2e", encodeURI("。快来玩！"), encodeURI("”")]) {
      assert.equal(withoutTrailers(link + added), link);
    }
  }
});
