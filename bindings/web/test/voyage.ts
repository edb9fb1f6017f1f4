// A client in Node.js, and ../testserver, in virtual time. A pipe to that takes the place of the network.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { readFile } from "node:fs/promises";
import { createInterface } from "node:readline";
import type { TestContext } from "node:test";
import { Session, type SessionEvent, type Tick } from "libnetcode";
import { browser, channels, type Datagram, forwarded, outbox, pass, reset } from "./browser.js";
import { schema, type Types } from "./harbour-schema.js";

/** The host's state after a frame. */
interface Reply {
  datagrams: Datagram[];
  sailor: { base: number; coins: number };
  late: boolean[];
}

type Step = (tick: Tick) => void;

export const HOST = "127.0.0.1:4000";
export const HEIR = "127.0.0.1:4001";

export const wasm = await WebAssembly.compile(await readFile("dist/netcode.wasm"));

export class Voyage {
  server!: Reply;
  /** Goes to the server with the next frame. */
  order: "sail" | "shove" | "place" | "clip" | "name an heir" | "quit" | "freeze" | "thaw" | undefined;
  /** It runs a frame after each of the client's. */
  playback: Session<Types> | undefined;
  readonly #process = spawn("./testserver", ["test/harbour.yaml"], { stdio: ["pipe", "pipe", "inherit"] });
  readonly #lines = createInterface(this.#process.stdout)[Symbol.asyncIterator]();
  readonly #began = performance.now();

  private constructor(readonly session: Session<Types>) {}

  /** Returns a client that has begun to join, with a round trip of 100 ms. */
  static async setOut(t: TestContext, faults: Partial<typeof browser> = {}): Promise<Voyage> {
    const session = await Session.create(schema, { gateway: "/", wasm });
    const voyage = new Voyage(session);
    t.after(() => {
      session.close();
      reset();
      voyage.#process.stdin.end();
    });
    Object.assign(browser, faults);
    forwarded.add(HOST).add(HEIR);
    session.setConditions({ latency: 0.05 });
    session.connectInsecure(HOST, 1);
    return voyage;
  }

  /** Returns a client that has joined, and the ids of its sailor and of the raft. */
  static async start(t: TestContext, faults: Partial<typeof browser> = {}) {
    const voyage = await Voyage.setOut(t, faults);
    const { session } = voyage;
    await voyage.run(200);
    const [raft] = session.table("Raft");
    const [sailor] = session.table("Sailor");
    if (!raft || !sailor) throw new Error("the client has not joined");
    return { voyage, session, raft: raft.id, sailor: sailor.id, row: sailor.row };
  }

  /** Runs frames of one tick's length, and leaves the events to the step. */
  async run(frames: number, step?: Step): Promise<void> {
    for (let frame = 0; frame < frames; frame++) {
      await this.#pass(20);
      this.session.receive();
      for (const tick of this.session.ticks()) step?.(tick);
      this.session.send();
      this.playback?.receive();
      Array.from(this.playback?.ticks() ?? []);
    }
  }

  /** Runs frames up to an event, and returns it. */
  async until<Type extends SessionEvent["type"]>(
    type: Type,
    seconds: number,
  ): Promise<SessionEvent<Types> & { type: Type }> {
    for (let frame = 0; frame < 50 * seconds; frame++) {
      await this.run(1);
      const event = [...this.session.events()].find((e): e is typeof e & { type: Type } => e.type === type);
      if (event) return event;
    }
    assert.fail(`there was no ${type} in ${seconds} s`);
  }

  /** Lets time pass with no frame in the page. */
  async hide(seconds: number): Promise<void> {
    for (let step = 0; step < 10 * seconds; step++) await this.#pass(100);
  }

  /** Lets time pass, and runs one frame of the server. */
  async #pass(milliseconds: number): Promise<void> {
    pass(milliseconds);
    const request = { milliseconds: performance.now() - this.#began, datagrams: outbox.splice(0), order: this.order };
    this.order = undefined;
    this.#process.stdin.write(JSON.stringify(request) + "\n");
    this.server = JSON.parse((await this.#lines.next()).value as string) as Reply;
    for (const { server, data } of this.server.datagrams) {
      for (const channel of channels) {
        if (channel.server === server) channel.onmessage({ data: Buffer.from(data, "base64") });
      }
    }
  }
}
