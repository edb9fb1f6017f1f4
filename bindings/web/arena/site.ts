// Serves the arena's page for "make play", on loopback. It runs in Node.js.

import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { extname } from "node:path";
import type { Services } from "./services.js";

/** The same port at each run lets a page that is still open find the next run. */
const USUAL_PORT = 8470;
const CONTENT_TYPES: Record<string, string> = {
  ".html": "text/html; charset=utf-8",
  ".css": "text/css",
  ".js": "text/javascript",
  ".wasm": "application/wasm",
};

/** Serves on a port, or else on the first free one from the usual port up, and returns the port. */
export async function serveSite(services: Partial<Services>, wanted: number | undefined): Promise<number> {
  const site = createServer(({ url = "" }, response) => void answer(url.replace(/\?.*/, ""), services, response));
  for (let port = wanted ?? USUAL_PORT; ; port++) {
    try {
      await once(site.listen(port, "127.0.0.1"), "listening");
      return (site.address() as AddressInfo).port;
    } catch (cause) {
      if ((cause as NodeJS.ErrnoException).code !== "EADDRINUSE") throw cause;
      if (wanted !== undefined) throw new Error(`port ${port} is in use. Give another PORT, or none`, { cause });
    }
  }
}

async function answer(path: string, services: Partial<Services>, response: ServerResponse): Promise<void> {
  response.setHeader("Cache-Control", "no-store");
  if (path === "/services.json") {
    response.statusCode = services.tokens && services.gateway ? 200 : 503;
    response.setHeader("Content-Type", "application/json").end(JSON.stringify(services));
    return;
  }
  const [, folder = "arena/", name] = /^\/(dist\/)?([\w-]+\.\w+)$/.exec(path === "/" ? "/index.html" : path) ?? [];
  const type = CONTENT_TYPES[extname(name ?? "")];
  const body = name && type && (await readFile(new URL(`../${folder}${name}`, import.meta.url)).catch(() => undefined));
  if (body) response.setHeader("Content-Type", type).end(body);
  else response.writeHead(404).end();
}
