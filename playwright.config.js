import { defineConfig } from "@playwright/test";

export default defineConfig({
  testDir: "tests/browser",
  timeout: 240_000,
  // Reveals run by the clock, and a stalled machine can miss one. A test that needed this is listed as flaky.
  retries: 1,
  expect: { timeout: 20_000 },
  forbidOnly: true,
  fullyParallel: true,
  // Some tests mostly wait.
  workers: 3,
  reporter: "list",
  // The editions share their pages, so a test is tagged to run offline only if it adds a question to the engine, a kind
  // of address or something that is stored. `npm run offline` builds the last two.
  projects: [
    { name: "served", grepInvert: /@device|@file|@site/ },
    { name: "file", grep: /@anywhere|@device|@file/ },
    { name: "site", grep: /@device|@site/ },
  ],
  use: {
    actionTimeout: 20_000,
    launchOptions: {
      // The shell opens a page much faster than the whole browser does.
      executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium-headless-shell",
      // Not localhost: like a school's LAN address, this name is no secure context.
      args: ["--host-resolver-rules=MAP dss.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE localhost", "--no-proxy-server"],
    },
  },
});
