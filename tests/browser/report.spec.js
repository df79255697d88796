import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { DSS, expect, expectAccessible, test } from "./support.js";

test("the report is one accessible file with its charts", async ({ visit }, info) => {
  const [rules, file] = [info.outputPath("six.toml"), info.outputPath("report.html")];
  writeFileSync(rules, "cards = [2, 3, 5, 7, 8, 9]");
  execFileSync(DSS, ["report", "--rules", rules, "--players", "2", "--players", "3", "--lang", "en", "-o", file]);
  const page = await visit(pathToFileURL(file).href);
  await expect(page.locator("figure svg")).toHaveCount(6);
  await expect(page.locator("[src], [href]")).toHaveCount(0);
  await expectAccessible(page);
});
