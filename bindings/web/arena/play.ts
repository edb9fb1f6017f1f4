// "make play": runs the arena's server, a development backend, a gateway and some bots, all on loopback, and serves the
// page until it is interrupted. It runs in Node.js, from the build's web/arena folder:
//
//     node play.js [--port PORT] [--timeout DURATION]
//
// The port is the page's, and the timeout is the silence that ends a connection, as "netcode backend" takes it.

import { randomBytes } from "node:crypto";
import { parseArgs } from "node:util";
import { keepRunning, killAll, messageOf, Program, stop } from "./programs.js";
import type { Services } from "./services.js";
import { serveSite } from "./site.js";

const BOTS = 11;
const ANY_PORT = "127.0.0.1:0";
const PROTOCOL_ID = "0x6172656e61";

const key = { NETCODE_PRIVATE_KEY: randomBytes(32).toString("hex") };
/** Has the address of each service for as long as that service runs. */
const services: Partial<Services> = {};

/** Starts the server and all that depends on its address, which is new each time. */
async function startArena(pagePort: number, timeout: string): Promise<Program> {
  const server = new Program("arena_server", ["inf", String(BOTS)], {
    variables: { ...key, NETCODE_ADDRESS: ANY_PORT },
  });
  try {
    const origins = ["127.0.0.1", "localhost"].flatMap((host) => ["--origin", `http://${host}:${pagePort}`]);
    const shared = ["--server", await server.address(), "--listen", ANY_PORT, ...origins];
    const backend = ["backend", "--dev", "--protocol-id", PROTOCOL_ID, "--timeout", timeout, ...shared];
    const gateway = ["gateway", "--udp", ANY_PORT, ...shared];
    await keepRunning("the backend", () => startService("tokens", backend, server, key), server);
    await keepRunning("the gateway", () => startService("gateway", gateway, server, {}), server);
    for (let bot = 1; bot <= BOTS; bot++) {
      await keepRunning(`bot ${bot}`, () => startBot(`bot ${bot}`, server), server);
    }
    return server;
  } catch (error) {
    server.kill();
    throw error;
  }
}

async function startService(name: keyof Services, args: string[], parent: Program, variables: Record<string, string>) {
  const service = new Program("netcode", args, { variables, parent });
  const address = await service.address();
  services[name] = address;
  void service.ended.then(() => {
    if (services[name] === address) services[name] = "";
  });
  return service;
}

/** The name gives a bot the same client id at each start, so that it takes back its own player slot. */
async function startBot(name: string, parent: Program): Promise<Program> {
  const headers = { Authorization: `Bearer ${name}` };
  const response = await fetch(services.tokens ?? "", { method: "POST", headers }).catch(() => undefined);
  if (!response?.ok) throw new Error("the backend gave it no token");
  return new Program("arena_guest", ["-", "inf"], { input: new Uint8Array(await response.arrayBuffer()), parent });
}

function parsePort(text: string | undefined): number | undefined {
  if (text === undefined) return undefined;
  if (!/^\d+$/.test(text) || Number(text) > 65535) throw new Error(`PORT is "${text}", and not a number up to 65535`);
  return Number(text);
}

for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, () => void stop(0));
process.on("exit", killAll); // after an exception, too

try {
  const { values } = parseArgs({ options: { port: { type: "string" }, timeout: { type: "string", default: "10s" } } });
  const port = await serveSite(services, parsePort(values.port));
  await keepRunning("the server", () => startArena(port, values.timeout));
  console.log(`Play at http://127.0.0.1:${port}/ and press Ctrl-C to stop.`);
} catch (error) {
  console.error(`The arena cannot start: ${messageOf(error)}`);
  await stop(1);
}
