// What the package needs of a browser and a gateway, for Node.js: timers, WebRTC and WebSockets, all in virtual time.

/** The data is in base64. */
export interface Datagram {
  server: string;
  data: string;
}

interface Timer {
  at: number;
  every: number | undefined;
  run: () => void;
}

const GOOD = { hasWebRTC: true, blocksUDP: false, blocksWebSockets: false, runsTimers: true };

/** A test may change these. */
export const browser = { ...GOOD };
export const outbox: Datagram[] = [];
/** The servers that the gateway forwards to. */
export const forwarded = new Set<string>();
/** Each data channel and WebSocket that the present test has made. */
export const channels: Channel[] = [];

let milliseconds = 0;
const timers = new Set<Timer>();

export function reset(): void {
  Object.assign(browser, GOOD);
  outbox.length = channels.length = 0;
  timers.clear();
}

/** Moves the clock on, and runs the timers that are due. */
export function pass(time: number): void {
  milliseconds += time;
  for (const timer of [...timers]) {
    if (!browser.runsTimers || timer.at > milliseconds || !timers.has(timer)) continue;
    if (timer.every === undefined) timers.delete(timer);
    else timer.at = milliseconds + timer.every;
    timer.run();
  }
}

function addTimer(run: () => void, delay: number, every?: number): Timer {
  const timer = { at: milliseconds + delay, every, run };
  timers.add(timer);
  return timer;
}

class Channel {
  server = "";
  readyState = "connecting";
  bufferedAmount = 0;
  onmessage: (event: { data: Uint8Array }) => void = () => undefined;
  onopen: () => void = () => undefined;
  onclose: (event: { code: number; reason: string }) => void = () => undefined;
  readonly index = channels.push(this) - 1;

  open(server: string): void {
    Object.assign(this, { server, readyState: "open" }).onopen();
  }

  send(datagram: Uint8Array): void {
    outbox.push({ server: this.server, data: Buffer.from(datagram).toString("base64") });
  }

  close(): void {
    this.readyState = "closed";
  }
}

class PeerConnection {
  readonly #channel: Channel;
  createDataChannel = () => this.#channel;
  createOffer = () => Promise.resolve({ sdp: String(this.#channel.index) });
  setLocalDescription = () => undefined;
  setRemoteDescription = () => undefined;
  close = () => this.#channel.close();

  constructor() {
    if (!browser.hasWebRTC) throw new Error("it is turned off");
    this.#channel = new Channel();
  }
}

class Socket extends Channel {
  static readonly OPEN = "open";

  constructor(url: URL) {
    super();
    const server = url.searchParams.get("server") ?? "";
    queueMicrotask(() => {
      if (browser.blocksWebSockets) return;
      this.open(server);
      if (!forwarded.has(server)) this.onclose({ code: 4403, reason: `not ${server}` });
    });
  }
}

performance.now = () => milliseconds;
Object.assign(globalThis, {
  location: { href: "http://localhost/" },
  setTimeout: (run: () => void, delay: number) => addTimer(run, delay),
  setInterval: (run: () => void, delay: number) => addTimer(run, delay, delay),
  clearTimeout: (timer: Timer) => timers.delete(timer),
  clearInterval: (timer: Timer) => timers.delete(timer),
  RTCPeerConnection: PeerConnection,
  WebSocket: Socket,
  fetch(url: URL, { body }: { body: string }) {
    const server = url.searchParams.get("server") ?? "";
    if (!forwarded.has(server)) return Response.json({ detail: `not ${server}` }, { status: 403 });
    if (!browser.blocksUDP) channels[Number(body)]?.open(server);
    return new Response();
  },
});
