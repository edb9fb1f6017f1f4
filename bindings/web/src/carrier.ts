/** Beyond this many bytes waiting in the browser, a datagram would arrive too late to be of use. */
export const MAX_BUFFERED_BYTES = 32 << 10;

/** One way to carry datagrams to a gateway and back. Like UDP, it loses what it cannot send. */
export interface Carrier {
  /** What has kept it from opening so far, as a clause. */
  readonly obstacle: string;
  send(datagram: Uint8Array<ArrayBuffer>): void;
  close(): void;
}

/** What a carrier reports, though never from within its constructor. */
export interface Reports {
  opened(): void;
  deliver(datagram: Uint8Array): void;
  /** It is taking long enough that another carrier should be tried too. */
  slow(): void;
  /** The gateway has answered with a refusal, which another carrier would get too. */
  refused(why: string): void;
  /** It has closed, or cannot open. */
  ended(why: string): void;
}
