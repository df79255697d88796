import { readFileSync } from "node:fs";
import { expect, expectAccessible, press, test } from "./support.js";

const figures = (page, measure, whose = "own") => page.getByRole("table", { name: measure }).locator(`.${whose} td`);
const same = (page) => page.getByRole("combobox", { name: "Equal cards" });
const card = (page, value) => page.getByRole("group", { name: /^Cards/ }).getByLabel(String(value), { exact: true });

test("the lab's figures follow each edit, and the variant is played or saved @anywhere", async ({ visit }) => {
  const page = await visit("/lab");
  await expect(figures(page, "without points").last()).toHaveText("57.0%");
  await same(page).selectOption("split");
  await expect(figures(page, "without points").last()).toHaveText("0.1%");
  await expect(figures(page, "without points", "standard").last()).toHaveText("57.0%");

  await card(page, 5).uncheck();
  await expect(page.locator("p.problem")).toContainText("7");
  await expect(figures(page, "without points").last()).toHaveText("…");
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

test("a position is set up and solved in the lab @anywhere", async ({ visit }) => {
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
