import { expect, expectAccessible, join, press, roomOf, skip, test } from "./support.js";

const FOUR_CARDS = { cards: [2, 4, 6, 8] };
const FIRST = [
  [2, 8],
  [4, 6],
];
const LAST = [
  [4, 6],
  [2, 8],
];
const RESULT = "Mei and Tom share the win with 14 points!";

/** Tom's page, with one round left to play. */
async function beforeTheLastRound(visit, server, settings = {}, options = {}) {
  const table = await roomOf(server, ["Mei", "Tom"], { rules: FOUR_CARDS, ...settings });
  await table.play(1, FIRST);
  const tom = await visit(table.link(1), options);
  await expect(tom.locator(".hand button")).toHaveCount(2);
  return { ...table, tom };
}

for (const [meanwhile, act, onward] of [
  ["the next game starts", ({ ask }) => ask("POST", "/games", {}), "Go to it"],
  ["a watcher sits down", ({ ask }) => ask("POST", "/seats", { name: "Late" }), "Go on"],
  ["someone leaves", ({ ask }) => ask("DELETE", "/seats/0"), "Go on"],
]) {
  test(`the last reveal and the result stay when ${meanwhile}`, async ({ visit, server }) => {
    const table = await beforeTheLastRound(visit, server);
    const { tom } = table;
    await table.play(2, LAST);
    await act(table);
    await expect(tom.locator(".divided .sum")).toHaveCount(2);
    await expect(tom.locator(".result h2")).toHaveText(RESULT);
    await tom.reload();
    await expect(tom.locator(".result h2")).toHaveText(RESULT);
    await expect(tom.locator(".seat.own")).toContainText("Tom");
    await press(tom, onward);
    await expect(tom.locator(".result h2")).toHaveCount(0);
  });
}

test("someone who was cut off at the end still sees it, with the waiting turn and its timer", async ({
  visit,
  server,
}) => {
  const { tom, ask, play, link } = await beforeTheLastRound(visit, server, { timer: 30 });
  await tom.goto("about:blank");
  await play(2, LAST);
  await ask("POST", "/games", {});
  await tom.goto(new URL(link(1), server.url).href);
  await expect(tom.locator(".result h2")).toHaveText(RESULT);
  await tom.getByRole("heading", { name: "Players" }).scrollIntoViewIfNeeded();
  await expect(tom.getByText("it is your turn")).toBeInViewport();
  await expect(tom.getByRole("timer")).toBeInViewport();
  await expectAccessible(tom);
  await press(tom, "Go to it");
  await expect(tom.locator(".hand button")).toHaveCount(4);
  expect(await tom.evaluate(() => scrollY)).toBe(0);

  await play(1, FIRST, 2);
  await skip(tom);
  await play(2, LAST, 2);
  await skip(tom);
  await expect(tom.locator(".result p")).toHaveText("Games won: Mei (2) and Tom (2)");
});

test("a watcher who sits down after a game goes on to the lobby", async ({ visit, server }) => {
  const { room, play } = await beforeTheLastRound(visit, server);
  await play(2, LAST);
  const watcher = await join(await visit(`/r/${room}`), "Late");
  await expect(watcher.getByRole("heading", { level: 1 })).toContainText("Room");
});

test("a timer waits for a long reveal, and stays in view on a small phone", async ({ visit, server }) => {
  const { link, play } = await roomOf(server, ["Player 1", "Random", ..."CDEF"], { rules: "original", timer: 15 });
  const page = await visit(link(0), { viewport: { width: 320, height: 480 } });
  await expect(page.locator(".hand button")).toHaveCount(10);
  await play(1, [
    [2, 3],
    [4, 9],
    [6, 8],
    [5, 10],
    [1, 7],
    [1, 7],
  ]);
  await expect(page.getByRole("button", { name: "Skip" })).toBeVisible();
  const start = Date.now();
  await expect(page.getByRole("button", { name: "Replay", exact: true })).toBeVisible({ timeout: 40_000 });
  expect(Date.now() - start, "it was not cut short").toBeGreaterThan(15_000);
  for (const card of [4, 5]) await page.click(`#card-${card}`);
  await expect(page.getByRole("timer")).toBeInViewport({ ratio: 1 });
  const cut = await page
    .locator(".board bdi")
    .evaluateAll((names) => names.filter((n) => n.scrollWidth > n.clientWidth).length);
  expect(cut).toBe(0);
});
