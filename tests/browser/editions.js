// How a test reaches each edition's pages.

import { once } from "node:events";
import { copyFileSync, readdirSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { extname } from "node:path";
import { pathToFileURL } from "node:url";

const TYPES = { ".html": "text/html", ".js": "text/javascript", ".json": "application/json", ".png": "image/png" };

/** A static host with no rewrites. A test may change its `files`. */
class StaticHost {
  files = Object.fromEntries(readdirSync("dist/site").map((name) => [name, readFileSync(`dist/site/${name}`)]));

  async start() {
    this.server = createServer((request, response) => {
      const name = request.url.split("?")[0].replace(/^\/some\/folder\//, "") || "index.html";
      response.writeHead(this.files[name] ? 200 : 404, { "Content-Type": TYPES[extname(name)] ?? "text/plain" });
      response.end(this.files[name]);
    });
    await once(this.server.listen(0, "127.0.0.1"), "listening");
    this.url = `http://localhost:${this.server.address().port}/some/folder/`;
    return this;
  }

  stop() {
    this.server.close();
    this.server.closeAllConnections();
  }
}

export const isKept = (page) => page.waitForFunction(() => navigator.serviceWorker.controller);

const onDevice = (base) => (path) => (path.startsWith("/") ? `${base}#${path.replace("#", "~")}` : path);

/** Each has the `address` of a served page's path, and may `prepare` a new person's browser. */
export const EDITIONS = {
  async served({ server }) {
    return { address: (path) => new URL(path, server.url).href };
  },

  async file({ info }) {
    const copy = info.outputPath("除法 game #1 (2).html");
    copyFileSync("dist/dss.html", copy);
    return { address: onDevice(pathToFileURL(copy).href), prepare: (context) => context.setOffline(true) };
  },

  /** One visit, and then the network is gone. */
  async site() {
    const host = await new StaticHost().start();
    const prepare = async (context) => {
      const first = await context.newPage();
      await first.goto(host.url);
      await isKept(first);
      await first.close();
      await context.setOffline(true);
    };
    return { host, address: onDevice(host.url), prepare, stop: () => host.stop() };
  },
};
