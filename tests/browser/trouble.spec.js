import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { expect, join, lay, openRoom, press, skip, test } from "./support.js";

async function twoPlayers(visit, home = "/", options = {}) {
  const host = await visit(home, options);
  const url = await openRoom(host, "Mei");
  const guest = await join(await visit(url, options), "Tom");
  await press(host, "Start");
  return { host, guest, url };
}

test("a reload, a closed tab and a killed server all return to the same seat", async ({ visit, server }) => {
  const { host, guest, url } = await twoPlayers(visit);
  await lay(guest, [4, 6]);
  await expect(guest.locator(".turn")).toContainText("You laid 4 and 6");
  const reopened = await guest.context().newPage();
  await guest.close();
  await reopened.goto(url);
  await expect(reopened.locator(".turn")).toContainText("You laid 4 and 6");

  await server.kill();
  await expect(host.getByRole("status")).toContainText("Reconnecting");
  await lay(host, [2, 8]);
  await server.start();
  await expect(reopened.locator(".total")).toHaveText([/9$/, /5$/]);
  await host.reload();
  await expect(host.locator(".hand button")).toHaveText([/3/, /4/, /5/, /6/, /7/, /9/]);
});

test("a socket that is dead but looks open is replaced, at once on waking", async ({ visit }) => {
  const { host, guest } = await twoPlayers(visit);
  let deafen;
  await guest.routeWebSocket(/events/, (socket) => {
    const real = socket.connectToServer();
    deafen = () => real.onMessage(() => {});
  });
  await guest.reload();
  await lay(guest, [4, 6]);
  await expect(guest.locator(".turn")).toContainText("You laid");
  deafen();
  await lay(host, [2, 8]);
  await skip(host);
  await guest.evaluate(() => document.dispatchEvent(new Event("visibilitychange", { bubbles: true })));
  await expect(guest.getByRole("button", { name: "Skip" })).toBeVisible({ timeout: 5000 });
  await skip(guest);

  deafen();
  await lay(host, [3, 4]);
  await expect(guest.locator(".note").first()).toHaveText("✓ Ready");
});

test("the host gives a lost seat back, and the table outlasts the host", async ({ visit }) => {
  const { host, guest } = await twoPlayers(visit);
  await press(host, "Change Tom's seat");
  await press(host, "Give the seat back to its player");
  const link = await host.getByLabel("Link", { exact: true }).inputValue();
  const newPhone = await visit(link);
  await expect(guest.getByRole("alert")).toContainText("You no longer have a seat");
  await lay(newPhone, [4, 6]);
  expect(newPhone.url()).not.toContain("#");
  await expect((await visit(link)).getByRole("alert"), "the link works once").toContainText("no longer have a seat");

  await host.close();
  await press(newPhone, "Let a bot play for Mei");
  await expect(newPhone.getByRole("heading", { name: "Round 2 of 4" })).toBeVisible();
});

test("a seat's link survives the host trying it, and a lost answer", async ({ visit }) => {
  const { host } = await twoPlayers(visit);
  await press(host, "Change Tom's seat");
  await press(host, "Give the seat back to its player");
  const link = await host.getByLabel("Link", { exact: true }).inputValue();
  const trial = await host.context().newPage();
  await trial.goto(link);
  await expect(trial.locator(".seats")).toContainText("Tom");
  await trial.close();

  const newPhone = await visit("/");
  let arrived = 0;
  await newPhone.route(
    /\/claim$/,
    async (route) => {
      const url = route.request().url().replace("dss.test", "127.0.0.1");
      arrived = (await route.fetch({ url })).status();
      await route.abort();
    },
    { times: 1 },
  );
  await newPhone.goto(link);
  await lay(newPhone, [4, 6]);
  await expect(newPhone.locator(".turn")).toContainText("You laid 4 and 6");
  await newPhone.goto("about:blank");
  await newPhone.goto(link);
  await expect(newPhone.locator(".turn")).toContainText("You laid 4 and 6");
  expect(await newPhone.locator(".toast").textContent(), "scanning it twice does no harm").toBe("");
  expect(arrived).toBe(200);
  await host.reload();
  await expect(host.getByRole("button", { name: "Settings" })).toBeVisible();
});

test("on a shared device the timer lays the pair that is picked", async ({ visit, server }) => {
  const { room, token } = await server.call("POST", "api/rooms", { name: "Mei", timer: 8 });
  const other = await server.call("POST", `api/rooms/${room}/seats`, { name: "Tom" });
  const page = await visit(`/r/${room}#${token},${other.token}`);
  await press(page, "Start");
  await page.locator(".turn .primary").click();
  for (const card of [2, 8]) await page.click(`#card-${card}`);
  await expect.poll(async () => (await server.call("GET", `api/rooms/${room}`)).rounds[0]?.table[0]).toEqual([2, 8]);
});

test("the timer counts down and plays", async ({ visit, server }) => {
  const { room, token } = await server.call("POST", "api/rooms", { name: "Mei", timer: 4 });
  await server.call("POST", `api/rooms/${room}/seats`, { bot: "random" }, token);
  const page = await visit(`/r/${room}#${token}`);
  await press(page, "Start");
  await expect(page.getByRole("timer")).toHaveText(/[1-4] s left/);
  await expect(page.locator(".hand button:visible")).toHaveCount(6);
});

test("it works behind nginx with TLS under a sub-path, by the configuration in the docs", async ({
  visit,
  server,
}, info) => {
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address();
  probe.close();
  const [folder, home] = [info.outputPath(), `https://dss.test:${port}/dss/`];
  await server.kill();
  await server.start("--public-url", home, "--behind-proxy");

  execFileSync(
    "openssl",
    "req -x509 -newkey rsa:2048 -nodes -subj /CN=dss.test -keyout key.pem -out cert.pem".split(" "),
    { cwd: folder, stdio: "ignore" },
  );
  const documented = readFileSync("docs/hosting.md", "utf8").match(/```nginx\n(.*?)```/s)[1];
  const site = documented
    .replace("443", `127.0.0.1:${port}`)
    .replace("8246", server.port)
    .replaceAll("/etc/ssl/dss", folder);
  const scratch = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"]
    .map((kind) => `${kind}_temp_path ${folder}/${kind};`)
    .join(" ");
  writeFileSync(
    `${folder}/nginx.conf`,
    `daemon off; master_process off; pid ${folder}/pid; events {} http { access_log off; ${scratch} ${site} }`,
  );
  const nginx = spawn("nginx", ["-e", `${folder}/errors`, "-c", `${folder}/nginx.conf`], { stdio: "inherit" });
  try {
    await expect(() => readFileSync(`${folder}/pid`)).toPass();
    const { host, guest, url } = await twoPlayers(visit, home.slice(0, -1), { ignoreHTTPSErrors: true });
    expect(url).toContain(`${home}r/`);
    const socket = guest.waitForEvent("websocket");
    await guest.reload();
    await (await socket).waitForEvent("framereceived");
    await Promise.all([lay(host, [2, 8]), lay(guest, [4, 6])]);
    await expect(guest.locator(".total")).toHaveText([/9$/, /5$/]);
  } finally {
    nginx.kill();
  }
});
