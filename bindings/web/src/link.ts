import type { Carrier } from "./carrier.js";
import type { Transport } from "./types.js";
import { WebRTCCarrier } from "./webrtc.js";
import { WebSocketCarrier } from "./websocket.js";

/** How long a link may take to open, in milliseconds. */
const PATIENCE = 10_000;

const CARRIERS = { webrtc: WebRTCCarrier, websocket: WebSocketCarrier };

/**
 * The way through a gateway to one game server. If WebRTC fails or is slow to open, a WebSocket is tried beside it, and
 * the first to open is kept.
 */
export class Link {
  readonly server: string;
  /** What it uses, once it has opened. */
  transport: Transport | undefined;
  /** Why it has ended, once it has. */
  failure: string | undefined;

  readonly #url: URL;
  readonly #deliver: (datagram: Uint8Array) => void;
  readonly #deadline: ReturnType<typeof setTimeout>;
  readonly #tried = new Map<Transport, Carrier>();
  /** The carriers that are open or still opening. The reports of any other are ignored. */
  readonly #live = new Set<Carrier>();
  /** The last datagram from before it opened, which saves the wait for the core to repeat it. */
  #waiting: Uint8Array<ArrayBuffer> | undefined;
  #isClosing = false;

  constructor(gateway: URL, server: string, first: Transport, deliver: (datagram: Uint8Array) => void) {
    this.server = server;
    this.#url = new URL(gateway);
    this.#url.searchParams.set("server", server);
    // By this number, the gateway lets the WebSocket take the place of the offer in its limits.
    this.#url.searchParams.set("link", String(crypto.getRandomValues(new BigUint64Array(1))[0]));
    this.#deliver = deliver;
    this.#deadline = setTimeout(() => this.#fail(this.#obstacles()), PATIENCE);
    this.#try(first);
  }

  /** Why nothing gets through: it has ended, or has yet to open. */
  get trouble(): string | undefined {
    return this.failure ?? (this.transport ? undefined : this.#obstacles());
  }

  send(datagram: Uint8Array<ArrayBuffer>): void {
    if (this.transport) this.#tried.get(this.transport)?.send(datagram);
    else this.#waiting = datagram.slice();
  }

  /** Gives the last datagrams, which carry the close message, a moment to leave. */
  close(): void {
    this.#isClosing = true;
    if (this.transport) setTimeout(() => this.#stop(), 200);
    else this.#stop();
  }

  #try(transport: Transport): void {
    if (this.transport || this.#tried.has(transport)) return;
    const whileLive =
      <Args extends unknown[]>(act: (...args: Args) => void) =>
      (...args: Args) => {
        if (this.#live.has(carrier) && !this.#isClosing) act(...args);
      };
    const carrier: Carrier = new CARRIERS[transport](this.#url, {
      opened: whileLive(() => this.#keep(transport, carrier)),
      deliver: whileLive(this.#deliver),
      slow: whileLive(() => this.#try("websocket")),
      refused: whileLive((why: string) => this.#fail(why)),
      ended: whileLive((why: string) => {
        this.#drop(carrier);
        this.#try("websocket");
        if (this.#live.size === 0) this.#fail(this.transport ? why : this.#obstacles());
      }),
    });
    this.#tried.set(transport, carrier);
    this.#live.add(carrier);
  }

  #keep(transport: Transport, carrier: Carrier): void {
    this.transport = transport;
    clearTimeout(this.#deadline);
    for (const other of this.#live) if (other !== carrier) this.#drop(other);
    if (this.#waiting) carrier.send(this.#waiting);
  }

  #obstacles(): string {
    const obstacles = [...this.#tried.values()].map(({ obstacle }) => obstacle);
    return `cannot reach the gateway at ${this.#url.origin + this.#url.pathname}: ${obstacles.join("; ")}`;
  }

  #drop(carrier: Carrier): void {
    this.#live.delete(carrier);
    carrier.close();
  }

  #fail(why: string): void {
    this.failure ??= why;
    this.#stop();
  }

  #stop(): void {
    clearTimeout(this.#deadline);
    for (const carrier of this.#live) this.#drop(carrier);
  }
}
