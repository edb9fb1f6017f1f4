// Runs the build's programs for "make play", and starts each again when it ends. It runs in Node.js.

import { type ChildProcessWithoutNullStreams, spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";

const KEPT_LOG = 1000; // characters
/** The wait before a restart, in milliseconds. It doubles while a program keeps ending sooner than the longest wait. */
const SHORTEST_WAIT = 250;
const LONGEST_WAIT = 8000;

const running = new Set<Program>();
let isStopping = false;

interface Options {
  variables?: Record<string, string>;
  input?: Uint8Array;
  /** A program without which this one is of no use, and with which it is ended. */
  parent?: Program;
}

/** One run of a program. */
export class Program {
  /** Says how it ended, with the last of its log if that may tell why. */
  readonly ended: Promise<string>;
  readonly #child: ChildProcessWithoutNullStreams;

  constructor(name: string, args: string[], { variables, input, parent }: Options) {
    const path = fileURLToPath(new URL(`../../bin/${name}`, import.meta.url));
    let log = "";
    this.#child = spawn(path, args, { env: { ...process.env, NETCODE_JWT_SECRET: "", ...variables } });
    this.#child.stderr.on("data", (text: Buffer) => (log = (log + text.toString()).slice(-KEPT_LOG)));
    this.#child.stdin.on("error", () => undefined).end(input); // it has ended without reading, which is reported below
    this.ended = once(this.#child, "close")
      .then(() => describeExit(name, this.#child, log))
      .catch((error: unknown) => `${path} cannot be run (${(error as NodeJS.ErrnoException).code ?? String(error)})`)
      .finally(() => running.delete(this));
    running.add(this);
    void parent?.ended.then(() => this.kill());
    if (isStopping) this.kill();
  }

  /** Returns the last word of the first line that it prints, which says where it is. It throws if the program ends first. */
  async address(): Promise<string> {
    const first = await Promise.race([once(createInterface(this.#child.stdout), "line"), this.ended]);
    if (typeof first === "string") throw new Error(first);
    return String(first[0]).replace(/.*\s/, "");
  }

  /** Ends it even if it is paused. */
  kill(): void {
    this.#child.kill("SIGKILL");
  }
}

function describeExit(name: string, { exitCode, signalCode }: ChildProcessWithoutNullStreams, log: string): string {
  const how = signalCode ? `${name} was ended by ${signalCode}` : `${name} exited with code ${String(exitCode)}`;
  const wasToldToEnd = exitCode === 0 || signalCode === "SIGKILL" || signalCode === "SIGTERM";
  const lines = log.split("\n").filter(Boolean);
  if (wasToldToEnd || lines.length === 0) return how;
  // With code 1 a program gives its reason last. Anything else may be a crash.
  return exitCode === 1 ? `${how}: ${lines.at(-1) ?? ""}` : [`${how}:`, ...lines].join("\n    ");
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** Starts a program, or throws. From then on it starts the program again whenever it ends, while any parent runs. */
export async function keepRunning(title: string, start: () => Promise<Program>, parent?: Program): Promise<void> {
  const restartAfter = async (ended: Promise<string>) => {
    for (let wait = 0; ; ended = start().then((program) => program.ended, messageOf)) {
      const startedAt = performance.now();
      const why = await ended;
      if (performance.now() - startedAt > LONGEST_WAIT) wait = 0;
      wait = Math.min(2 * wait || SHORTEST_WAIT, LONGEST_WAIT);
      // Ctrl-C reaches every program at once, and this one may see another exit first. So it waits before it speaks.
      await sleep(wait);
      if (isStopping || (parent && !running.has(parent))) return;
      console.error(`Starting ${title} again, since ${why}`);
    }
  };
  void restartAfter((await start()).ended);
}

/** Ends every program, and exits once they have gone. */
export async function stop(code: number): Promise<void> {
  if (isStopping) return;
  isStopping = true;
  killAll();
  await Promise.all([...running].map((program) => program.ended));
  process.exit(code);
}

export function killAll(): void {
  for (const program of running) program.kill();
}
