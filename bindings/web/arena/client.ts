// Keeps the page in the game: it joins, notices a server that has gone quiet, and joins again after any ending.

import { Session, type SessionEvent } from "libnetcode";
import { explainEnding, explainError, JOINING, NOT_LOADED, type Notice, Problem, SILENT } from "./notices.js";
import { schema, type Types } from "./schema.js";
import { fetchServices, fetchToken } from "./services.js";
import type { Arena } from "./step.js";

// Times are in milliseconds.
const CHECK_INTERVAL = 500;
/** The least time between two attempts to join through one gateway, which limits their rate. */
const JOIN_INTERVAL = 2000;
/** The server sends at every tick, so even heavy loss leaves no gap as long as this. */
const MAX_SILENCE = 1000;
/** The most that one frame adds to a silence, since a page that has stalled could not have heard anything. */
const MAX_FRAME = 250;

export class Client {
  /** A session has one gateway for life, so this is replaced when the gateway moves. */
  session: Arena | undefined;
  #gateway = "";
  #phase: "out" | "joining" | "playing" = "out";
  #triedAt = -Infinity;
  /** Why the last attempt to play ended, and why the services cannot be found now. */
  #ending: Notice | undefined;
  #outage: Notice | undefined;
  #silence = 0;
  #packets = 0;
  #framedAt = 0;

  /** Why the player cannot play, if that is so. */
  get notice(): Notice | undefined {
    if (this.hasStopped) return this.#ending;
    if (this.#phase === "playing") return this.#silence > MAX_SILENCE ? (this.#outage ?? SILENT) : undefined;
    return this.#outage ?? this.#ending ?? JOINING;
  }

  /** Whether it has given up until the page is reloaded. */
  get hasStopped(): boolean {
    return this.#ending?.kind === "final";
  }

  /** Joins, and whenever the game is interrupted looks for a way back in. A hidden tab waits until it is shown. */
  async keepJoined(): Promise<void> {
    while (!this.hasStopped) {
      if (!this.notice) this.#outage = undefined;
      else if (!document.hidden) await this.#check().catch((error: unknown) => this.fail(error));
      await new Promise((resolve) => setTimeout(resolve, CHECK_INTERVAL));
    }
  }

  fail(error: unknown): void {
    this.#phase = "out";
    this.#ending = explainError(error);
  }

  handle(event: SessionEvent<Types>): void {
    if (event.type === "view_complete") {
      this.#phase = "playing";
      this.#ending = undefined;
    } else if (event.type === "disconnected") {
      this.#phase = "out";
      this.#ending = explainEnding(event.reason, event.text);
    }
  }

  /** Is called in each frame, once the session has received. */
  listen(session: Arena, now: number): void {
    const packets = session.stats().packetsReceived;
    this.#silence = packets === this.#packets ? this.#silence + Math.min(now - this.#framedAt, MAX_FRAME) : 0;
    this.#packets = packets;
    this.#framedAt = now;
  }

  async #check(): Promise<void> {
    let services;
    try {
      services = await fetchServices();
      this.#outage = undefined;
    } catch (error) {
      this.#outage = explainError(error);
      return;
    }
    // A gateway that has moved took the old connection with it, so there is no need to wait for the timeout.
    if (services.gateway !== this.#gateway) await this.#moveTo(services.gateway);
    if (this.#phase !== "out" || performance.now() - this.#triedAt < JOIN_INTERVAL) return;
    this.#triedAt = performance.now();
    this.session?.connect(await fetchToken(services));
    this.#phase = "joining";
  }

  async #moveTo(gateway: string): Promise<void> {
    const session = await Session.create(schema, { gateway }).catch((cause: unknown) => {
      throw new Problem(NOT_LOADED, cause);
    });
    this.session?.close();
    this.session = session;
    this.#gateway = gateway;
    this.#phase = "out";
    this.#triedAt = -Infinity;
    this.#ending = undefined;
  }
}
