// A client of the tests' game, which keeps its events and ticks.

import { type Config, type SessionEvent, Session, type Tick } from "libnetcode";
import { schema, type Types } from "./schema.js";

const PATIENCE = 30_000;

export const services = (await (await fetch("services.json")).json()) as { tokens: string; gateway: string };

/** Returns the arguments of `connect`. */
export async function grant(): Promise<[token: ArrayBuffer, voucher: string | null]> {
  const response = await fetch(services.tokens, { method: "POST" });
  return [await response.arrayBuffer(), response.headers.get("Netcode-Voucher")];
}

export function equal(got: unknown, want: unknown): void {
  const [a, b] = [got, want].map((value) =>
    JSON.stringify(value, (_, v: unknown) => (typeof v === "bigint" ? `${v}n` : v)),
  );
  if (a !== b) throw new Error(`got ${String(a)}, and not ${String(b)}`);
}

export async function fails(action: () => unknown, want: string): Promise<void> {
  try {
    await action();
  } catch (error) {
    if (String(error).includes(want)) return;
    throw error;
  }
  throw new Error(`there was no error about "${want}"`);
}

export async function until<T>(condition: () => T | undefined | false): Promise<T> {
  for (const end = performance.now() + PATIENCE; performance.now() < end;) {
    const value = condition();
    if (value) return value;
    await new Promise((wake) => setTimeout(wake, 10));
  }
  throw new Error(`this did not come true: ${condition.toString()}`);
}

export class Player {
  readonly events: SessionEvent<Types>[] = [];
  last: Tick | undefined;
  frames = 0;

  constructor(readonly session: Session<Types>) {
    this.#frame();
  }

  static async create(config: Partial<Config> = {}): Promise<Player> {
    return new Player(await Session.create(schema, { gateway: services.gateway, ...config }));
  }

  async join(): Promise<this> {
    this.session.connect(...(await grant()));
    await this.next("connected");
    await until(() => this.cart);
    return this;
  }

  get cart() {
    return [...this.session.table("Cart")].find(({ owner }) => owner === this.session.clientIndex);
  }

  get serverTicks(): number {
    return this.session.table("Clock").singleton()?.ticks ?? 0;
  }

  /** Waits for an event of a type, and takes it. */
  async next<Type extends SessionEvent<Types>["type"]>(type: Type): Promise<SessionEvent<Types> & { type: Type }> {
    const event = await until(() => this.events.find((e): e is typeof e & { type: Type } => e.type === type));
    this.events.splice(this.events.indexOf(event), 1);
    return event;
  }

  #frame(): void {
    const { session } = this;
    requestAnimationFrame(() => this.#frame());
    this.frames++;
    session.receive();
    this.events.push(...session.events());
    for (const tick of session.ticks()) {
      this.last = tick;
      for (const { owner, row } of session.table("Cart").simulated()) row.place += session.input(owner)?.push ?? 0;
    }
    session.send();
  }
}
