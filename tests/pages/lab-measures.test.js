import assert from "node:assert/strict";
import { test } from "node:test";
import { differences } from "../../web/lib/lab-measures.js";

const tables = (name, values, margin = 0) => values.map((value) => ({ [name]: { value, margin } }));

test("a difference is told only if it is outside both intervals and large enough to notice", () => {
  const standard = tables("ties", [0.5, 0.1, 0.1, 0.1, 0.1], 0.004);
  const own = [...tables("ties", [0.2, 0.109]), ...tables("ties", [0.13, 0.15], 0.03)];
  const [{ more, less }, skill] = differences("good", {}, own, standard);
  assert.deepEqual([more, less, skill.word, skill.more], [[5], [2], "newcomer", []]);
});

test("the third finding is the largest, and splitting gains nothing for two", () => {
  const withComebacks = (blank, comebacks) =>
    tables("blank_rounds", blank).map((table) => ({ ...table, comebacks: { value: comebacks, margin: 0 } }));
  const [own, standard] = [withComebacks([0, 0], 0.3), withComebacks([0.04, 0.2], 0.25)];
  const third = (rules) => differences("random", rules, own, standard)[2];
  assert.deepEqual([third({}).word, third({}).less, third({ same: "split" }).less], ["blank", [2, 3], [3]]);
});

test("the third finding is the bad news, if the first two have none", () => {
  const figures = (blank, comebacks) => [
    { blank_rounds: { value: blank, margin: 0 }, comebacks: { value: comebacks, margin: 0 } },
  ];
  const { word, more } = differences("random", {}, figures(0.15, 0.5), figures(0.1, 0.2))[2];
  assert.deepEqual([word, more], ["blank", [2]]);
});
