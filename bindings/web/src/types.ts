import type { Vec2, Vec3 } from "./fields.js";

/** How a session is set up. Times are in seconds, and 0 or nothing means the default, as in the C API. */
export interface Config {
  /** The URL that `netcode gateway` prints, with its path. */
  gateway: string | URL;
  /** Where `netcode.wasm` is, if it is not beside this module. */
  wasm?: string | URL | WebAssembly.Module;
  /** It is needed only for insecure joins. */
  protocolId?: bigint | number;
  /** The game's own number for its version, which the server's game sees. */
  build?: bigint | number;
  sendBytesPerSecond?: number;
  /** How many ticks pass between an input and its effect. */
  inputDelay?: number;
  maxRollback?: number;
  correctionTime?: number;
  maxExtrapolation?: number;
  /** How long the connection is kept alive while no frame runs, as in a hidden tab. It is 120 by default. */
  maxStall?: number;
}

/** How a client reaches its gateway. It uses a WebSocket only where WebRTC does not get through. */
export type Transport = "webrtc" | "websocket";

/** How a session that plays recordings is set up. */
export type PlaybackConfig = Pick<Config, "wasm">;

/** Where playback is. Times are in seconds from the start of the recording. */
export interface PlaybackStatus {
  position: number;
  duration: number;
  speed: number;
  /** The recording is damaged or unfinished, and the duration is that of the part which can be played. */
  isCut: boolean;
}

/** One fixed step for the game to simulate. */
export interface Tick {
  tick: number;
  seconds: number;
  /** How many ticks before this one were dropped after a stall. */
  skipped: number;
  /** A rollback is running this tick again, so leave out sounds, effects and messages. */
  replay: boolean;
  /**
   * 0, except in the first tick after a rollback has put the rows back. It is then the tick to whose end they went, and
   * a game with a physics engine puts that back too.
   */
  rolledBackTo: number;
  /** How many records the session's `corrected` lists. */
  corrected: number;
}

export interface SendOptions {
  /** One of the channel's separate orders. */
  key?: number;
  /** The id of a record to which the message is addressed. */
  record?: number;
  /** Sends it unreliably, on a channel that is `ordered_with_updates`. */
  update?: boolean;
  /** The seconds that a request waits for its response: 10 by default. */
  timeout?: number;
}

/** Faults to add in each direction. Times are in seconds, and chances from 0 to 1. */
export interface Conditions {
  latency?: number;
  jitter?: number;
  loss?: number;
  /** The mean number lost in a row. */
  lossBurst?: number;
  duplicate?: number;
  reorder?: number;
  bytesPerSecond?: number;
}

/** The present connection's figures, and then the session's totals. */
export interface Stats {
  /** In seconds, with the wait for each side's next frame. */
  rtt: number;
  jitter: number;
  /** The recent share of sent packets that were lost. */
  loss: number;
  queuedBytes: number;
  packetsSent: number;
  packetsReceived: number;
  packetsLost: number;
  bytesSent: number;
  bytesReceived: number;
  corrections: number;
  replayedTicks: number;
  hashChecks: number;
  desyncs: number;
}

/** One channel's totals for the present connection. Bytes are those of the messages alone. */
export interface ChannelStats {
  /** What has been sent and not yet read by the server's game, with 128 more for each message. */
  queuedBytes: number;
  messagesSent: number;
  bytesSent: number;
  messagesReceived: number;
  bytesReceived: number;
  /** Those that this end gave up on, as the channel's mode allows. Those that the network lost are not among them. */
  messagesDropped: number;
}

/** A line from a point. Its direction need not have length 1. */
export interface Ray<RecordName extends string = string> {
  origin: Vec2 | Vec3;
  direction: Vec2 | Vec3;
  length: number;
  /** The one record type that it can hit. By default it can hit any that has a `hitbox`. */
  type?: RecordName;
}

/** Where a ray first meets a record's hitbox. */
export interface Hit {
  id: number;
  distance: number;
  point: Vec3;
}
