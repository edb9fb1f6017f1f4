import { type Carrier, MAX_BUFFERED_BYTES, type Reports } from "./carrier.js";

/** How long UDP may take to get through, in milliseconds. A distant or busy player also gets the time that its offer took. */
const UDP_PATIENCE = 1000;
/** How long the whole may take, in milliseconds. Some firewalls pass ICE's checks, and nothing after them. */
const PATIENCE = 5000;

/** Carries datagrams over an unreliable data channel. */
export class WebRTCCarrier implements Carrier {
  obstacle = "it has not answered the request for WebRTC";

  readonly #reports: Reports;
  readonly #request = new AbortController();
  readonly #timers: ReturnType<typeof setTimeout>[] = [];
  #peer: RTCPeerConnection | undefined;
  #channel: RTCDataChannel | undefined;

  constructor(url: URL, reports: Reports) {
    this.#reports = reports;
    this.#timers.push(setTimeout(() => reports.slow(), PATIENCE));
    this.#open(url).catch((error: unknown) => this.#fail(`this browser cannot use WebRTC (${String(error)})`));
  }

  send(datagram: Uint8Array<ArrayBuffer>): void {
    if (this.#channel?.readyState === "open" && this.#channel.bufferedAmount < MAX_BUFFERED_BYTES) {
      this.#channel.send(datagram);
    }
  }

  close(): void {
    this.#timers.forEach(clearTimeout);
    this.#request.abort();
    this.#peer?.close();
  }

  async #open(url: URL): Promise<void> {
    // The gateway has a public address, so there is no need for STUN, nor for the browser's own candidates.
    const peer = (this.#peer = new RTCPeerConnection({ iceServers: [] }));
    peer.onconnectionstatechange = () => {
      if (peer.connectionState === "failed") this.#reports.ended("the connection to the gateway failed");
    };
    this.#channel = peer.createDataChannel("netcode", { negotiated: true, id: 0, ordered: false, maxRetransmits: 0 });
    this.#channel.binaryType = "arraybuffer";
    this.#channel.onopen = () => this.#reports.opened();
    this.#channel.onmessage = (event: MessageEvent<ArrayBuffer>) => this.#reports.deliver(new Uint8Array(event.data));
    this.#channel.onclose = () => this.#reports.ended("the gateway closed the connection");

    const began = performance.now();
    const offer = await peer.createOffer();
    await peer.setLocalDescription(offer);
    const sdp = await this.#post(url, offer.sdp ?? "");
    if (sdp === undefined) return;
    this.obstacle = "WebRTC does not get through to its UDP port";
    await peer.setRemoteDescription({ type: "answer", sdp });
    const giveWay = () => {
      if (peer.iceConnectionState !== "connected" && peer.iceConnectionState !== "completed") this.#reports.slow();
    };
    this.#timers.push(setTimeout(giveWay, UDP_PATIENCE + performance.now() - began));
  }

  /** Returns the gateway's answer to an offer, or else reports why there is none. */
  async #post(url: URL, offer: string): Promise<string | undefined> {
    try {
      // As plain text, the request needs no preflight.
      const response = await fetch(url, { method: "POST", body: offer, signal: this.#request.signal });
      if (response.ok) return await response.text();
      const problem = (await response.json().catch(() => null)) as { detail?: string } | null;
      this.#reports.refused(
        problem?.detail
          ? `the gateway refused: ${problem.detail}`
          : `${url.origin + url.pathname} did not answer as a gateway's /v1/connect does: its status is ${response.status}`,
      );
    } catch {
      // A browser hides from the page which of these it was.
      this.#fail("it is down or blocked, its certificate is not trusted, or no --origin allows this page");
    }
    return undefined;
  }

  #fail(obstacle: string): void {
    if (this.#request.signal.aborted) return;
    this.obstacle = obstacle;
    this.#reports.ended(obstacle);
  }
}
