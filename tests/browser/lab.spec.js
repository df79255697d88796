import { readFileSync } from "node:fs";
import { expect, expectAccessible, press, tapIn, test } from "./support.js";

const figures = (page, measure, whose = "own") => page.getByRole("table", { name: measure }).locator(`.${whose} td`);
const same = (page) => page.getByRole("combobox", { name: "Equal cards" });
const card = (page, value) => page.getByRole("group", { name: /^Cards/ }).getByLabel(String(value), { exact: true });

test("the lab's figures follow each edit, and the variant is played or saved @anywhere", async ({ visit }) => {
  const page = await visit("/lab");
  await expect(figures(page, "without points").last()).toHaveText("57.0%");
  await same(page).selectOption("split");
  await expect(figures(page, "without points").last()).toHaveText("0.1%");
  await expect(figures(page, "without points", "standard").last()).toHaveText("57.0%");

  await expect(page.getByText("sharing equal cards is the same game")).toBeVisible();
  await expect(page.locator(".differences li").last()).toHaveText(/without points is lower .* 3, 4, 5,? and 6 players/);

  await page.getByRole("textbox", { name: "Race to" }).fill("0");
  await card(page, 5).uncheck();
  await expect(page.locator("p.problem")).toContainText("from 1 to 1000");
  await expect(figures(page, "without points").last()).toHaveText("…");
  await page.getByRole("textbox", { name: "Race to" }).fill("");
  await card(page, 7).uncheck();
  await expect(page.locator("p.problem")).toBeEmpty();
  await page.reload();
  await expect(card(page, 7)).not.toBeChecked();
  await expect(page.getByText("Done.")).toBeVisible({ timeout: 60_000 });
  await expect(figures(page, "Tie rate", "standard").first()).toHaveText("29.6%");
  await expectAccessible(page);

  const [download] = await Promise.all([page.waitForEvent("download"), press(page, "Save the rules file")]);
  expect(readFileSync(await download.path(), "utf8")).toMatch(/cards = \[2, 3, 4, 6, 8, 9\].*same = "split"/s);
  await press(page, "Play it");
  await expect(page.locator(".hand button")).toHaveCount(6);
});

test("experts' figures come for two players first, and say how the variant differs @anywhere", async ({ visit }) => {
  const page = await visit(`/lab?${new URLSearchParams({ rules: JSON.stringify({ forfeit: true }), play: "good" })}`);
  await expect(figures(page, "Tie rate", "standard").first()).toHaveText(/^50\.\d%$/, { timeout: 30_000 });
  await expect(figures(page, "newcomer").first()).toHaveText("30.9%");
  await expect(figures(page, "newcomer", "even")).toHaveText(["50.0%", "33.3%", "25.0%", "20.0%", "16.7%"]);
  await expect(page.locator(".differences li").first()).toContainText(/tie is higher than in the standard game with 2/);
  await expect(figures(page, "Tie rate").nth(1)).toContainText("±", { timeout: 30_000 });
  await expect(page.getByRole("progressbar")).toBeVisible();
  await page.getByLabel("Who plays").selectOption("random");
  await expect(figures(page, "Tie rate", "standard").first()).toHaveText("29.6%");
  await expect(page).not.toHaveURL(/play=/);
});

test("a position is set up and solved in the lab", async ({ visit }) => {
  const page = await visit("/lab");
  const [own, other] = ["Your cards", "Opponent 1"].map((name) => page.getByRole("group", { name }));
  for (const value of ["4", "5", "6", "8"]) await own.getByLabel(value, { exact: true }).uncheck();
  await press(page, "Find the best play");
  await expect(page.locator(".solution .problem")).toContainText("4");
  for (const value of ["3", "5", "6", "8"]) await other.getByLabel(value, { exact: true }).uncheck();
  await own.getByLabel("Total").fill("40");
  await press(page, "Find the best play");
  await expect(page.locator(".solution")).toContainText("your share of the win is 100.0%. Exact.");
  await expect(page.locator(".solution tbody tr")).toHaveCount(6);
  await page.getByLabel("A player with a divided card scores 0").check();
  await expect(page.locator(".solution")).toBeEmpty();
  await press(page, "Print it");
  await expect(page.locator(".rule-sheet")).toBeVisible();
  await expect(page.getByLabel("A player with a divided card scores 0")).toBeChecked();
});

test("the lab says what a position assumes, and the rounds played settle it @anywhere", async ({ visit }) => {
  const rules = { cards: [2, 4, 5, 6, 7, 8], tie_break: "latest" };
  const page = await visit(`/lab?${new URLSearchParams({ rules: JSON.stringify(rules) })}`);
  const answer = page.locator(".solution");
  await expect(page.getByLabel("A tie goes to")).toBeChecked();
  for (const seat of ["Your cards", "Opponent 1"].map((name) => page.getByRole("group", { name }))) {
    for (const value of "2468") await seat.getByLabel(value, { exact: true }).uncheck();
    await seat.getByLabel("Total").fill("１４");
  }
  await press(page, "Find the best play");
  await expect(answer).toContainText("your share of the win is 50.0%");
  await expect(answer.locator(".hint")).toContainText("nobody holds the tie-break");

  await page.getByLabel("Give it by").selectOption("rounds");
  await tapIn(page, "46 28");
  await press(page, "Find the best play");
  await expect(answer).toContainText("Add that round first");
  await press(page, "Add this round");
  await tapIn(page, "28 46");
  await press(page, "Add this round");
  await expect(page.locator(".keys"), "the last round would end the game").toHaveCount(0);
  await press(page, "Find the best play");
  await expect(answer.locator("li")).toHaveText([
    "You: 5 and 7, with 14 points",
    "Opponent 1: 5 and 7, with 14 points",
  ]);
  await expect(answer).toContainText("your share of the win is 100.0%. Exact.");
  await expect(answer.locator(".hint")).toHaveCount(0);
  await expectAccessible(page);
  await press(page, "Undo the last round");
  await expect(answer).toBeEmpty();
  await expect(page.locator(".keys [aria-pressed]")).toHaveText([..."25784567"]);
});

test("the lab solves a race in which nobody can have scored, and owns up to a guess", async ({ visit }) => {
  const page = await visit("/lab?rules=race", { before: (context) => context.route("**/page/balance", () => {}) });
  const seats = ["Your cards", "Opponent 1"].map((name) => page.getByRole("group", { name }));
  const solve = async (toggled, totals) => {
    for (const [place, seat] of seats.entries()) {
      for (const value of toggled) await seat.getByLabel(value, { exact: true }).click();
      await seat.getByLabel("Total").fill(totals[place]);
    }
    await press(page, "Find the best play");
  };
  await solve("23", ["39", "37"]);
  await expect(page.locator(".solution")).toContainText("80.6%. Exact.");
  await expect(page.locator(".solution .hint")).toHaveCount(0);
  await solve("23456789", ["50", "49"]);
  await expect(page.locator(".solution .hint")).toContainText("someone has scored in this deal");
});

test("a newer edit cancels the lab's older work, and its link holds the rules", async ({ visit }) => {
  const page = await visit("/lab");
  await expect(figures(page, "Cancellation").first()).toHaveText("25.0%");
  const isLong = (request) => request.url().endsWith("page/balance") && request.postDataJSON().rules.target;
  await page.route("**/page/balance", (route) => isLong(route.request()) || route.continue());
  const rules = page.getByRole("combobox", { name: "Rules" });
  await Promise.all([page.waitForRequest(isLong), rules.selectOption("original")]);
  await Promise.all([page.waitForEvent("requestfailed", isLong), rules.selectOption("split")]);
  await expect(figures(page, "without points").last()).toHaveText("0.1%");
  await press(page, "Share");
  const other = await visit(await page.getByLabel("Link", { exact: true }).inputValue());
  await expect(same(other)).toHaveValue("split");
});
