import type { Core } from "./core.js";

const UNKNOWN_SIZE = -1;

function requireBytes(data: unknown): void {
  if (!(data instanceof Uint8Array)) throw new TypeError("a stream's data must be a Uint8Array");
}

/**
 * Transfers of any size between this client and its server. A stream is named by a number, from its offer until its
 * `stream_ended` event.
 */
export class Streams {
  readonly #core: Core;
  /** What has arrived of each stream that is being received whole. */
  readonly #pieces = new Map<number, Uint8Array[]>();

  /** @internal */
  constructor(core: Core) {
    this.#core = core;
  }

  /** Offers the server a copy of some bytes, and returns the stream. The session sends them as there is room. */
  send(name: string, data: Uint8Array): number {
    if (typeof name !== "string") throw new TypeError("a stream's name must be a string");
    requireBytes(data);
    const label = new TextEncoder().encode(name);
    const address = this.#core.reserve(label.length + data.length);
    this.#core.bytes(address, label.length).set(label);
    this.#core.bytes(address + label.length, data.length).set(data);
    return this.#core.call("sendStream", label.length);
  }

  /** Offers the server a stream whose bytes the game gives to {@link write}. With no size, end it with {@link finish}. */
  open(name: string, size?: number): number {
    if (size !== undefined && !(Number.isSafeInteger(size) && size >= 0)) {
      throw new RangeError(`a stream cannot have ${size} bytes`);
    }
    this.#core.putText(name, "a stream's name");
    return this.#core.call("openStream", size ?? UNKNOWN_SIZE);
  }

  /** Returns how many of the bytes the stream had room for, which is none until it is accepted. Write the rest later. */
  write(stream: number, data: Uint8Array): number {
    requireBytes(data);
    this.#core.put(data);
    return this.#core.call("writeStream", stream);
  }

  finish(stream: number): void {
    this.#core.call("finishStream", stream);
  }

  /** Accepts an offer, whose bytes then come as `stream_data` events. To resume, pass the start of the stream. */
  accept(stream: number, held: Uint8Array = new Uint8Array()): void {
    requireBytes(held);
    this.#core.put(held);
    this.#core.call("acceptStream", stream);
  }

  /** Accepts an offer, and keeps its bytes. If it is complete, they are the `data` of its `stream_ended` event. */
  acceptWhole(stream: number): void {
    this.accept(stream);
    this.#pieces.set(stream, []);
  }

  /** Refuses an offer, or ends a stream from either side. */
  cancel(stream: number): void {
    this.#core.call("cancelStream", stream);
  }

  /** Returns how many of a stream's bytes have been transferred. A sender's count includes those on their way. */
  progress(stream: number): number {
    return this.#core.call("streamProgress", stream);
  }

  /** @internal Keeps a piece of a stream that is being received whole, and returns whether it is one. */
  keep(stream: number, piece: Uint8Array): boolean {
    return this.#pieces.get(stream)?.push(piece) !== undefined;
  }

  /** @internal Forgets a stream that has ended. Returns its bytes, if it is complete and was being received whole. */
  end(stream: number, isComplete: boolean): Uint8Array<ArrayBuffer> | undefined {
    const pieces = this.#pieces.get(stream);
    this.#pieces.delete(stream);
    if (!pieces || !isComplete) return undefined;
    const whole = new Uint8Array(pieces.reduce((size, piece) => size + piece.length, 0));
    let offset = 0;
    for (const piece of pieces) {
      whole.set(piece, offset);
      offset += piece.length;
    }
    return whole;
  }
}
