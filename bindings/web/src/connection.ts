import type { Core } from "./core.js";
import { Link } from "./link.js";
import type { EventName, Reason } from "./names.js";
import type { Transport } from "./types.js";

/** How often to look for a stall, in seconds. A browser slows this to once a second in a hidden tab, or once a minute. */
const WATCH_INTERVAL = 0.25;

/** The parts of a token that the core reports. */
export interface Terms {
  lastServer: string;
  /** The silence after which the server gives up, or 0 or less for never. */
  timeout: number;
}

export interface Ending {
  reason: Reason;
  text: string;
}

/** A datagram to be sent. The index is the core's number for the server. */
interface Outgoing {
  server: string;
  index: number;
  address: number;
  size: number;
}

export const clock = () => performance.now() / 1000;

/** Carries the datagrams of one attempt to play, and holds it through the times when the page has no frames. */
export class Connection {
  readonly #core: Core;
  readonly #gateway: URL;
  readonly #terms: Terms;
  readonly #maxStall: number;
  readonly #end: (ending: Ending) => void;
  readonly #watch: ReturnType<typeof setInterval>;
  /** The link to the server that has admitted this client, and the link to a server or a successor that it is trying. */
  #host: Link | undefined;
  #trial: Link | undefined;
  /** Why the link before the trial did not get through. A token that names several servers can expire as each is tried. */
  #earlierTrouble: string | undefined;
  #isBetweenHosts = false;
  #framedAt = clock();
  #spokeAt = clock();

  /** The callback is for an end that the core cannot know of. */
  constructor(core: Core, gateway: URL, terms: Terms, maxStall: number, end: (ending: Ending) => void) {
    this.#core = core;
    this.#gateway = gateway;
    this.#terms = terms;
    this.#maxStall = maxStall;
    this.#end = end;
    this.#watch = setInterval(() => this.#standIn(), WATCH_INTERVAL * 1000);
  }

  /** Is called as a frame begins. */
  beginFrame(): void {
    const ending = this.#ending();
    this.#framedAt = this.#spokeAt = clock();
    if (ending) this.#end(ending);
  }

  /** Sends what the core has queued, over a new link if it has moved on to another server. */
  flush(): void {
    for (;;) {
      const next = this.#core.ask("collect") as Outgoing | undefined;
      if (!next) return;
      this.#linkTo(next)?.send(this.#core.bytes(next.address, next.size));
    }
  }

  /** Follows the core's search for a new host, through which the link to the old one stays open. */
  notice(event: EventName): void {
    if (event === "host_lost") {
      this.#isBetweenHosts = true;
    } else if (event === "host_changed") {
      this.#isBetweenHosts = false;
      this.#adoptTrial();
    } else if (event === "host_returned") {
      this.#isBetweenHosts = false;
      this.#trial?.close();
      this.#trial = undefined;
    }
  }

  get transport(): Transport | undefined {
    return (this.#host ?? this.#trial)?.transport;
  }

  /** Returns the true cause if the core has given up on a server or a successor that its datagrams never reached. */
  causeOf(reason: Reason): Partial<Ending> {
    const text = reason === "token_expired" ? this.#earlierTrouble : this.#trial?.trouble;
    if (text && reason === "host_lost") return { text };
    const isUnanswered = reason === "no_answer" || reason === "token_expired";
    return text && isUnanswered && !this.transport ? { reason: "no_answer", text } : {};
  }

  close(): void {
    this.flush();
    this.#host?.close();
    this.#trial?.close();
    clearInterval(this.#watch);
  }

  #linkTo({ server, index }: Outgoing): Link | undefined {
    if (this.#host?.server === server) return this.#host;
    if (this.#host && !this.#isBetweenHosts) return undefined; // it is a late datagram from a search that is over
    if (this.#trial?.server !== server) {
      // A network that has blocked UDP will do so again, and a successor's turn is too short to wait and see.
      const first = this.transport ?? "webrtc";
      this.#earlierTrouble = this.#trial?.trouble;
      this.#trial?.close();
      this.#trial = new Link(this.#gateway, server, first, (datagram) => {
        this.#core.put(datagram);
        this.#core.call("deliver", index);
        // A browser slows a hidden tab's timers, but not its messages.
        if (!this.#host || clock() - this.#spokeAt >= WATCH_INTERVAL) this.#standIn();
      });
    }
    return this.#trial;
  }

  #adoptTrial(): void {
    if (!this.#trial) return;
    this.#host?.close();
    this.#host = this.#trial;
    this.#trial = undefined;
  }

  /** While the page runs no frames, takes the join through to its end, and then keeps the connection alive. */
  #standIn(): void {
    if (clock() - this.#framedAt < WATCH_INTERVAL) return;
    const ending = this.#ending();
    if (ending) {
      this.#end(ending);
      return;
    }
    this.#spokeAt = clock();
    if (this.#host) {
      this.#core.call("keepAlive", this.#spokeAt);
    } else {
      this.#core.call("receive", this.#spokeAt); // its events wait for the page
      this.#core.call("send");
    }
    this.flush();
  }

  #ending(): Ending | undefined {
    // What arrived before the server gave up is still queued, and would make the connection look alive.
    if (this.#terms.timeout > 0 && clock() - this.#spokeAt > this.#terms.timeout) {
      return { reason: "timed_out", text: "the page was suspended for longer than the connection's timeout" };
    }
    if (clock() - this.#framedAt > this.#maxStall) {
      return { reason: "timed_out", text: `the page ran no frame for ${this.#maxStall} seconds` };
    }
    if (this.#isBetweenHosts) return undefined; // the core gives each successor its turn, and then gives up
    if (!this.#host && this.#core.call("clientIndex") >= 0) this.#adoptTrial();
    if (this.#host?.failure) return { reason: "timed_out", text: this.#host.failure };
    if (!this.#host && this.#trial?.failure && this.#trial.server === this.#terms.lastServer) {
      return { reason: "no_answer", text: this.#trial.failure };
    }
    return undefined;
  }
}
