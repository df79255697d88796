import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { connect } from "node:tls";
import { expect, lay, roomOf, test, twoPlayers } from "./support.js";

/** Opens a WebSocket through the proxy, and returns it with the status line of its answer. */
async function upgrade(port, room) {
  const socket = connect({ port, host: "127.0.0.1", rejectUnauthorized: false });
  const headers = ["Host: dss.test", "Connection: Upgrade", "Upgrade: websocket", "Sec-WebSocket-Version: 13"];
  const lines = [`GET /dss/api/rooms/${room}/events HTTP/1.1`, ...headers, `Sec-WebSocket-Key: ${"A".repeat(22)}==`];
  socket.write(`${lines.join("\r\n")}\r\n\r\n`);
  const [answer] = await once(socket, "data");
  // An empty greeting, as a masked text frame.
  socket.write(Buffer.from([0x81, 0x82, 0, 0, 0, 0, ...Buffer.from("{}")]));
  return { socket, status: String(answer).split(" ")[1] };
}

test("the nginx configuration in the docs serves a game, takes many sockets and logs no code", async ({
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

  const certify = "req -x509 -newkey rsa:2048 -nodes -subj /CN=dss.test -keyout key.pem -out cert.pem";
  execFileSync("openssl", certify.split(" "), { cwd: folder, stdio: "ignore" });
  const scratch = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map(
    (kind) => `${kind}_temp_path ${folder}/${kind};`,
  );
  const documented = readFileSync("docs/hosting.md", "utf8")
    .match(/```nginx\n(.*?)```/s)[1]
    .replace("443", `127.0.0.1:${port}`)
    .replace("8246", server.port)
    .replaceAll("/etc/ssl/dss", folder)
    .replace("http {", `http { access_log ${folder}/log; ${scratch.join(" ")}`);
  writeFileSync(
    `${folder}/nginx.conf`,
    `daemon off; master_process off; pid ${folder}/pid; error_log ${folder}/log; ${documented}`,
  );
  const nginx = spawn("nginx", ["-e", `${folder}/log`, "-c", `${folder}/nginx.conf`], { stdio: "inherit" });
  const sockets = [];
  try {
    await expect(() => readFileSync(`${folder}/pid`)).toPass();
    for (let rooms = 0; rooms < 3; rooms++) {
      const { room } = await roomOf(server, ["Mei"], { start: false });
      for (let watchers = 0; watchers < 140; watchers++) sockets.push(await upgrade(port, room));
    }
    expect(sockets.filter(({ status }) => status === "101")).toHaveLength(420);

    const { host, guest, url } = await twoPlayers(visit, home.slice(0, -1), { ignoreHTTPSErrors: true });
    expect(url).toContain(`${home}r/`);
    const socket = guest.waitForEvent("websocket");
    await guest.reload();
    await (await socket).waitForEvent("framereceived");
    await Promise.all([lay(host, [2, 8]), lay(guest, [4, 6])]);
    await expect(guest.locator(".total")).toHaveText([/9$/, /5$/]);

    // With the server gone, nginx has errors to log too.
    await server.kill();
    await expect(guest.getByText("Reconnecting")).toBeVisible();
    await server.start();
    expect(readFileSync(`${folder}/log`, "utf8")).not.toContain(url.slice(-6));
  } finally {
    for (const { socket } of sockets) socket.destroy();
    nginx.kill();
  }
});
