import { type Carrier, MAX_BUFFERED_BYTES, type Reports } from "./carrier.js";

/** The gateway refuses by closing with a code from here up, since a page cannot read the answer to a handshake. */
const REFUSED = 4000;

/** Carries datagrams over TCP, one in each message, for a network that blocks UDP. */
export class WebSocketCarrier implements Carrier {
  obstacle = "a WebSocket to it has had no answer";

  readonly #socket: WebSocket | undefined;

  constructor(gateway: URL, reports: Reports) {
    const url = new URL(gateway);
    url.protocol = url.protocol === "http:" ? "ws:" : "wss:";
    url.hash = "";
    try {
      this.#socket = new WebSocket(url);
    } catch (error) {
      this.obstacle = `this page may not open a WebSocket (${String(error)})`;
      queueMicrotask(() => reports.ended(this.obstacle));
      return;
    }
    this.#socket.binaryType = "arraybuffer";
    this.#socket.onopen = () => reports.opened();
    this.#socket.onmessage = (event: MessageEvent<ArrayBuffer>) => reports.deliver(new Uint8Array(event.data));
    this.#socket.onclose = ({ code, reason, wasClean }) => {
      this.obstacle = "a WebSocket to it has failed";
      if (code >= REFUSED) reports.refused(`the gateway refused: ${reason}`);
      else reports.ended(wasClean ? "the gateway closed the connection" : "the connection to the gateway failed");
    };
  }

  send(datagram: Uint8Array<ArrayBuffer>): void {
    if (
      this.#socket &&
      this.#socket.readyState === WebSocket.OPEN &&
      this.#socket.bufferedAmount < MAX_BUFFERED_BYTES
    ) {
      this.#socket.send(datagram);
    }
  }

  close(): void {
    this.#socket?.close();
  }
}
