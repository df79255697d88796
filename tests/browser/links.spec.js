// Links, as a chat app passes them on.

import { readFileSync } from "node:fs";
import { downloaded, expect, openAfresh, roomOf, tables, test } from "./support.js";

const title = (page) => page.getByRole("heading", { level: 1 });

/** Forty rounds in which a few points are scored. */
const RACE = {
  format: 1,
  rules: { target: 1000 },
  players: ["Alexandria Wolfe-Brookes", "王小明 🦊"].map((name) => ({ name, seat: "human" })),
  rounds: tables(...Array(10).fill(["23 24", "45 35", "67 67", "89 89"]).flat()),
};

test("a race of forty rounds is shared in a short link that outlasts a chat @site", async ({ visit }) => {
  const page = await visit("/review");
  const buffer = Buffer.from(JSON.stringify(RACE));
  await page.getByLabel("Open a saved record").setInputFiles({ name: "a.json", mimeType: "text/plain", buffer });
  const link = await page.getByLabel("Link", { exact: true }).inputValue();
  expect(link.length).toBeLessThan(500);
  expect(page.url()).toBe(link);

  const reader = await visit("/");
  for (const passedOn of [link.replace("~", "%7E"), `${link}).`, `${link}。快来看`]) {
    await openAfresh(reader, passedOn);
    const { players, rounds } = await downloaded(reader, reader.getByRole("link", { name: "Download the record" }));
    expect({ players, rounds }).toEqual({ players: RACE.players, rounds: RACE.rounds });
  }
  await openAfresh(reader, link.slice(0, -1));
  await expect(reader.locator("main")).toContainText("link is damaged");
});

test("1.1's links open, whatever is added to them @anywhere", async ({ visit, edition }) => {
  const { format, rules, players, rounds, scores } = JSON.parse(readFileSync("tests/fixtures/records/standard.json"));
  const game = edition.address(
    `/review#${new URLSearchParams({ game: JSON.stringify({ format, rules, players, rounds }) })}`,
  );
  const page = await visit(game.replace("~game", "%7Egame"));
  await expect(title(page)).toContainText(`with ${Math.max(...scores)} points`);
  await openAfresh(page, `${game}%20`);
  await expect(title(page)).toContainText(`with ${Math.max(...scores)} points`);
  await openAfresh(page, edition.address("/?rules=%7B%22cards%22%3A%5B2%2C3%2C7%2C56%5D%7D)。"));
  await expect(page.locator(".passages")).toContainText("2, 3, 7 and 56");
  await openAfresh(page, edition.address("/puzzles?seed=7."));
  await expect(page).toHaveURL(/seed=7&n=1$/);
});

test("a room's and a class's link outlast what is added to them", async ({ visit, edition, server }) => {
  const { room, link } = await roomOf(server, ["Mei", "Tom"], { start: false });
  const { class: code } = await server.call("POST", "api/classes", {});
  const page = await visit(`${link(1)})。`);
  await expect(page.locator(".seats li", { hasText: "Tom" })).toContainText("you");
  for (const added of ["/", ".", ")", "。", "%20"]) {
    await page.goto(edition.address(`/r/${room}${added}`));
    await expect(title(page)).toHaveText(`Room ${room}`);
    await page.goto(edition.address(`/c/${code}${added}`));
    await expect(title(page)).toHaveText(`Class ${code}`);
  }
});
