import { clock, Connection, type Ending, type Terms } from "./connection.js";
import { Core, halves, NetcodeError } from "./core.js";
import { type DataType, type Description, named } from "./description.js";
import type { SessionEvent } from "./events.js";
import { type Codec, codecOf, type Vec2, type Vec3 } from "./fields.js";
import type { Reason, Refusal, StreamResult } from "./names.js";
import type { NameIn, Schema, Types } from "./schema.js";
import { Streams } from "./streams.js";
import { Table } from "./table.js";
import { readTransform, type Transform } from "./transform.js";
import type {
  ChannelStats,
  Conditions,
  Config,
  Hit,
  PlaybackConfig,
  PlaybackStatus,
  Ray,
  SendOptions,
  Stats,
  Tick,
  Transport,
} from "./types.js";

const DEFAULT_MAX_STALL = 120;
const ANY_TYPE = -1;

/** These are the C API's `NETCODE_SESSION_` values. */
const MODES = { client: 3, playback: 4 };

interface Struct extends Codec {
  size: number;
  defaults: number;
}

/** An event as the core gives it, with addresses in place of its data. */
type RawEvent =
  | { type: "message" | "response"; name: string; fields: number }
  | { type: "record_destroyed" | "record_left_scope"; name: string; lastRow: number }
  | { type: "bytes"; data: [address: number, size: number] }
  | { type: "stream_offered"; size: number }
  | { type: "stream_data"; stream: number; data: [address: number, size: number] }
  | { type: "stream_ended"; stream: number; result: StreamResult }
  | { type: "host_lost" | "host_changed"; clientId: string }
  | { type: "disconnected"; reason: Reason }
  | { type: "connected" };

/**
 * A client of a libnetcode server, or the playback of a recording. Each frame calls {@link receive}, loops over
 * {@link events} and {@link ticks}, and calls {@link send}. A command that is refused throws {@link NetcodeError}.
 */
export class Session<T extends Types = Types> {
  readonly streams: Streams;
  readonly #core: Core;
  /** Playback has none. */
  readonly #gateway: URL | undefined;
  readonly #maxStall: number;
  readonly #input: Struct | undefined;
  readonly #tables: Map<string, Table<unknown>>;
  readonly #recordTypes: Map<string, number>;
  readonly #channels: Map<string, number>;
  readonly #messages: Map<string, { index: number; fields: Struct; response: Struct | undefined }>;
  /** Events that were taken from the core early, as a connection ended. */
  readonly #taken: SessionEvent<T>[] = [];
  #connection: Connection | undefined;

  /** Loads the core, compiles the schema, and returns a client. */
  static async create<T extends Types>(schema: Schema<T>, config: Config): Promise<Session<T>> {
    if (!config.gateway) throw new TypeError("the config has no gateway");
    const maxStall = config.maxStall ?? 0;
    if (!(maxStall >= 0)) throw new RangeError(`maxStall is ${maxStall}, and not 0 or more seconds`);
    return Session.#start(schema, config, new URL(config.gateway, location.href));
  }

  /** Returns a session that plays recordings and clips. It has tables of its own, so it can run beside a client. */
  static createPlayback<T extends Types>(schema: Schema<T>, config: PlaybackConfig = {}): Promise<Session<T>> {
    return Session.#start(schema, config, undefined);
  }

  static async #start<T extends Types>(
    schema: Schema<T>,
    config: Partial<Config>,
    gateway: URL | undefined,
  ): Promise<Session<T>> {
    const core = await Core.start(config.wasm);
    core.putText(schema.text, "the schema's text");
    const description = core.ask(
      "start",
      clock(),
      gateway ? MODES.client : MODES.playback,
      ...halves(config.protocolId ?? 0),
      ...halves(config.build ?? 0),
      config.sendBytesPerSecond ?? 0,
      config.inputDelay ?? 0,
      config.maxRollback ?? 0,
      config.correctionTime ?? 0,
      config.maxExtrapolation ?? 0,
    );
    return new Session(core, description as Description, gateway, (config.maxStall ?? 0) || DEFAULT_MAX_STALL);
  }

  private constructor(
    core: Core,
    { input, records, channels, messages }: Description,
    gateway: URL | undefined,
    maxStall: number,
  ) {
    const struct = (type: DataType, name: string) => ({
      ...codecOf(core, type, name),
      size: type.size,
      defaults: type.defaults,
    });
    this.streams = new Streams(core);
    this.#core = core;
    this.#gateway = gateway;
    this.#maxStall = maxStall;
    this.#input = input ? struct(input, "input") : undefined;
    this.#tables = new Map(records.map((type, index) => [type.name, new Table(core, index, type)]));
    this.#recordTypes = new Map(records.map(({ name }, index) => [name, index]));
    this.#channels = new Map(channels.map((name, index) => [name, index]));
    this.#messages = new Map(
      messages.map(({ name, fields, response }, index) => [
        name,
        { index, fields: struct(fields, name), response: response ? struct(response, `${name}.response`) : undefined },
      ]),
    );
  }

  /**
   * Leaves any server, and joins the one that a token names. The outcome is `connected` or `disconnected`. The voucher
   * is the backend's `Netcode-Voucher` header, which the gateway needs for a server that is not in its own list.
   */
  connect(token: Uint8Array | ArrayBuffer, voucher?: string | null): void {
    if (!(token instanceof Uint8Array || token instanceof ArrayBuffer)) {
      throw new TypeError("a token must be a Uint8Array or an ArrayBuffer");
    }
    if (typeof (voucher ?? "") !== "string") throw new TypeError("a voucher must be a string");
    this.disconnect();
    this.#core.put(new Uint8Array(token));
    this.#begin(this.#core.ask("connect") as Terms, voucher);
  }

  /** Is like {@link connect} with no token, for development. The server must allow it. */
  connectInsecure(server: string, clientId: bigint | number): void {
    this.disconnect();
    this.#core.putText(server, "the server's address");
    this.#begin(this.#core.ask("connectInsecure", ...halves(clientId)) as Terms);
  }

  /** Leaves the server at once, or gives up on joining. Otherwise it does nothing. */
  disconnect(): void {
    this.#end();
  }

  /**
   * Leaves once the reliable messages have arrived, or after some seconds, and tells the server's game a code and a text.
   * Keep running frames until `disconnected`.
   */
  shutdown(code = 0, text = "", seconds = 2): void {
    if (code !== (code | 0)) throw new RangeError(`a code is an integer of 32 bits, and not ${code}`);
    this.#core.putText(text, "the text");
    this.#core.call("shutdown", code, seconds);
  }

  /** Disconnects, and wipes the keys. After it the frame does nothing, and commands throw. */
  close(): void {
    this.#end();
    this.#core.call("close");
  }

  /** A browser never becomes a host, so this does not change. */
  get mode(): keyof typeof MODES {
    return this.#gateway ? "client" : "playback";
  }

  /** How this client reaches its gateway, once it does. */
  get transport(): Transport | undefined {
    return this.#connection?.transport;
  }

  /** This player's slot, or -1 until it is admitted. */
  get clientIndex(): number {
    return this.#core.call("clientIndex");
  }

  /** The server's number of slots, or 0 until this player is admitted. */
  get maxClients(): number {
    return this.#core.call("maxClients");
  }

  /** The number of the present level, from 1, or 0 until this player is admitted. */
  get level(): number {
    return this.#core.call("level");
  }

  /** The version of the `netcode.wasm` that is loaded. */
  get libraryVersion(): string {
    return this.#core.ask("libraryVersion") as string;
  }

  /** The moment that is drawn of the records which are not predicted, in ticks. */
  get drawTime(): number {
    return this.#core.call("drawTime");
  }

  /** Begins a frame: it applies what has arrived, and notices timeouts. */
  receive(): void {
    this.#connection?.beginFrame();
    this.#core.call("receive", clock());
  }

  /**
   * Yields each event that has not been read. A predicted command comes back to its sender as its tick begins, and
   * again in each rollback over that tick, so a game that has one also calls this inside the loop over ticks.
   */
  *events(): Generator<SessionEvent<T>, void> {
    for (let event; (event = this.#taken.shift() ?? this.#poll());) {
      yield event;
    }
  }

  /** Yields each tick that is due, or that a rollback runs again. Loop to the end, which updates the drawn state. */
  *ticks(): Generator<Tick, void> {
    for (let tick; (tick = this.#core.ask("tick"));) yield tick as Tick;
  }

  /** Ends a frame: it sends input, messages and acks. */
  send(): void {
    this.#core.call("send");
    this.#connection?.flush();
  }

  /** Tells the server that the level of a `level_started` has been loaded. */
  ready(level: number): void {
    this.#core.call("ready", level);
  }

  table<Name extends NameIn<T["records"]>>(name: Name): Table<T["records"][Name]> {
    return named(this.#tables, "record type", name) as Table<T["records"][Name]>;
  }

  /** Returns the id of the record to which the server's game has given a key, or 0. */
  find(key: bigint | number): number {
    return this.#core.call("find", ...halves(key));
  }

  /** In a tick, destroys a record that this client predicts. It comes back if the server does not do the same. */
  destroy(id: number): void {
    this.#core.call("destroy", id);
  }

  /** Marks a jump, so that a predicted record is not interpolated from its last state to its next. */
  teleport(id: number): void {
    this.#core.call("teleport", id);
  }

  /**
   * Attaches a record to another, or with 0 detaches it, and keeps it where it is in the world. Call it in a tick for a
   * record whose position this client predicts, or at any time for its own if the parent field has `write: owner`.
   */
  setParent(id: number, parent: number): void {
    this.#core.call("setParent", id, parent);
  }

  /** Returns where a record is, by its row and those of its ancestors, if it is held. Its type needs a `transform`. */
  transform(id: number): Transform | undefined {
    return this.#transformAt(this.#core.call("transform", id));
  }

  /** Returns where a record is to be drawn in this frame, if it is being drawn. A child is on its drawn parent. */
  drawnTransform(id: number): Transform | undefined {
    return this.#transformAt(this.#core.call("drawnTransform", id));
  }

  /** Is like a table's `rewind`, for where this player saw a record in the world. */
  rewindTransform(id: number): Transform | undefined {
    return this.#transformAt(this.#core.call("rewindTransform", id));
  }

  /**
   * Casts a ray through the world as this player saw it when it gave the running tick's input, as the server will. Returns
   * up to 64 hits, nearest first. The ray passes through this player's own records.
   */
  raycast({ origin, direction, length, type }: Ray<NameIn<T["records"]>>): Hit[] {
    const index = type === undefined ? ANY_TYPE : named(this.#recordTypes, "record type", type);
    const components = [origin, direction].flatMap(({ x, y, z = 0 }: Vec2 & Partial<Vec3>) => [x, y, z]);
    return this.#core.ask("raycast", index, ...components, length) as Hit[];
  }

  /**
   * Returns the ids of the predicted records whose rows the server's state has changed just before the running tick.
   * A game that keeps those values in an engine of its own copies them there before it steps.
   */
  corrected(): number[] {
    return this.#core.ask("corrected") as number[];
  }

  /**
   * In a tick, keeps a copy of some bytes, such as a physics engine's state at the end of that tick, for as long as a
   * rollback can return there.
   */
  saveEngineState(state: Uint8Array): void {
    if (!(state instanceof Uint8Array)) throw new TypeError("an engine's state must be a Uint8Array");
    this.#core.put(state);
    this.#core.call("saveEngineState");
  }

  /** Returns a copy of the bytes that were saved for a tick, such as a `rolledBackTo`, if there are any. */
  loadEngineState(tick: number): Uint8Array | undefined {
    const saved = this.#core.ask("loadEngineState", tick) as [address: number, size: number] | undefined;
    return saved && this.#core.bytes(...saved).slice();
  }

  /** Has the server destroy a record of this player's, of a type that has a `client_quota`. */
  requestDestroy(id: number): void {
    this.#core.call("requestDestroy", id);
  }

  /** Asks to own a `delegable` record. The answer is `owner_changed` or `authority_denied`. */
  requestAuthority(id: number): void {
    this.#core.call("requestAuthority", id);
  }

  releaseAuthority(id: number): void {
    this.#core.call("releaseAuthority", id);
  }

  /** Returns a new input, at the schema's defaults. */
  newInput(): T["input"] {
    if (!this.#input) throw new NetcodeError("the schema has no input");
    return this.#input.copy(this.#input.defaults);
  }

  /** Returns the fields of a new message, at the schema's defaults. */
  newMessage<Name extends NameIn<T["messages"]>>(name: Name): T["messages"][Name] {
    const { fields } = named(this.#messages, "message", name);
    return fields.copy(fields.defaults) as T["messages"][Name];
  }

  /** Returns the fields of a new response to a message, at the schema's defaults. */
  newResponse<Name extends NameIn<T["responses"]>>(name: Name): T["responses"][Name] {
    const { response } = named(this.#messages, "message", name);
    if (!response) throw new NetcodeError(`${name} has no response in the schema`);
    return response.copy(response.defaults) as T["responses"][Name];
  }

  /**
   * Sets this player's input. Call it once a frame: each call that has an event true is one press. A tick takes
   * the last input that was set, and every bool that has been true since the tick before.
   */
  setInput(input: T["input"]): void {
    if (!this.#input) throw new NetcodeError("the schema has no input");
    this.#put(this.#input, input);
    this.#core.call("setInput");
  }

  /** Returns a player's input for the running tick, rounded as the server sees it, if this client has it. */
  input(clientIndex: number): T["input"] | undefined {
    const address = this.#core.call("input", clientIndex);
    return address === 0 ? undefined : this.#input?.copy(address);
  }

  /**
   * Returns whether a player's input for the running tick has not arrived. The last input then repeats for a quarter of
   * a second, and after that the input has the schema's defaults.
   */
  inputMissing(clientIndex: number): boolean {
    return this.#core.call("inputMissing", clientIndex) !== 0;
  }

  /** Queues a message for the server. */
  sendMessage<Name extends Exclude<NameIn<T["messages"]>, keyof T["responses"]>>(
    name: Name,
    fields: T["messages"][Name],
    options: SendOptions = {},
  ): void {
    const message = named(this.#messages, "message", name);
    this.#put(message.fields, fields);
    this.#core.call("sendMessage", message.index, ...flatten(options));
  }

  /** Queues a message that has a response, and returns the request that `response` or `request_failed` will name. */
  sendRequest<Name extends NameIn<T["messages"]> & keyof T["responses"]>(
    name: Name,
    fields: T["messages"][Name],
    options: SendOptions = {},
  ): number {
    const message = named(this.#messages, "message", name);
    this.#put(message.fields, fields);
    return this.#core.call("sendRequest", message.index, ...flatten(options));
  }

  /** Answers the event of a request, in this frame or a later one. */
  respond<Name extends NameIn<T["responses"]>>(
    to: { name: Name; request: number },
    fields: T["responses"][Name],
  ): void {
    const { response } = named(this.#messages, "message", to.name);
    if (!response) throw new NetcodeError(`${to.name} has no response in the schema`);
    this.#put(response, fields);
    this.#core.call("respond", to.request);
  }

  /** Queues a copy of some bytes for the server. */
  sendBytes(channel: T["channels"], data: Uint8Array, options: SendOptions = {}): void {
    const index = named(this.#channels, "channel", channel);
    if (!(data instanceof Uint8Array)) throw new TypeError("the data must be a Uint8Array");
    this.#core.put(data);
    this.#core.call("sendBytes", index, ...flatten(options));
  }

  /** Returns how many more bytes a channel's queue can take now. */
  channelSpace(channel: T["channels"]): number {
    return this.#core.call("channelSpace", named(this.#channels, "channel", channel));
  }

  /**
   * Records what this client draws and each message that it gets, from the next tick on. Requests are left out. The
   * bytes wait in memory until they are taken.
   */
  startRecording(): void {
    this.#core.call("startRecording");
  }

  /** Returns what has been recorded since the last call. The pieces, joined in order, are the recording. */
  takeRecording(): Uint8Array<ArrayBuffer> {
    return this.#core.bytes(...(this.#core.ask("takeRecording") as [address: number, size: number])).slice();
  }

  /** Finishes the recording, and returns all of it that has not been taken. */
  stopRecording(): Uint8Array<ArrayBuffer> {
    this.#core.call("stopRecording");
    return this.takeRecording();
  }

  /**
   * In playback, starts a copy of a recording or a clip from its beginning, in place of any other. It may be of another
   * revision of the schema. One that is cut short plays up to the damage.
   */
  play(recording: Uint8Array | ArrayBuffer): void {
    if (!(recording instanceof Uint8Array || recording instanceof ArrayBuffer)) {
      throw new TypeError("a recording must be a Uint8Array or an ArrayBuffer");
    }
    this.#core.put(recording instanceof Uint8Array ? recording : new Uint8Array(recording));
    this.#core.call("play");
  }

  /**
   * Goes to a time from the start of the recording, or to its nearer end. There is an event for each record that
   * differs, and none for the messages in between.
   */
  seek(seconds: number): void {
    this.#core.call("seek", seconds);
  }

  /** Sets how many times faster than real time the recording plays, up to 64. At 0 it is paused. */
  setSpeed(speed: number): void {
    this.#core.call("setSpeed", speed);
  }

  playbackStatus(): PlaybackStatus {
    return this.#core.ask("playbackStatus") as PlaybackStatus;
  }

  /** Adds faults to the connection from now on. `{}` removes them. */
  setConditions(conditions: Conditions): void {
    const { latency = 0, jitter = 0, loss = 0, lossBurst = 0, duplicate = 0, reorder = 0 } = conditions;
    this.#core.call(
      "setConditions",
      latency,
      jitter,
      loss,
      lossBurst,
      duplicate,
      reorder,
      conditions.bytesPerSecond ?? 0,
    );
  }

  stats(): Stats {
    return this.#core.ask("stats") as Stats;
  }

  channelStats(channel: T["channels"]): ChannelStats {
    return this.#core.ask("channelStats", named(this.#channels, "channel", channel)) as ChannelStats;
  }

  /** Returns how many datagrams have been refused, for each reason that has had any. */
  refusals(): Partial<Record<Refusal, number>> {
    return this.#core.ask("refusals") as Partial<Record<Refusal, number>>;
  }

  /** With `check_hashes` or lockstep, returns the last tick whose hash this client has checked, and that hash. */
  hashedTick(): { tick: number; hash: bigint } | undefined {
    const checked = this.#core.ask("hashedTick") as { tick: number; hash: string } | undefined;
    return checked && { tick: checked.tick, hash: BigInt(checked.hash) };
  }

  #put(struct: Struct, fields: unknown): void {
    struct.write(this.#core.reserve(struct.size), fields);
  }

  #transformAt(address: number): Transform | undefined {
    return address === 0 ? undefined : readTransform(this.#core, address);
  }

  #begin(terms: Terms, voucher?: string | null): void {
    if (!this.#gateway) throw new NetcodeError("playback cannot connect");
    const gateway = new URL(this.#gateway);
    if (voucher) gateway.searchParams.set("voucher", voucher);
    this.#connection = new Connection(this.#core, gateway, terms, this.#maxStall, (why) => this.#end(why));
  }

  /** Ends any connection. Its events are taken now, so that none of them can be mistaken for the next one's. */
  #end(why?: Ending): void {
    const connection = this.#connection;
    if (!connection) return;
    this.#hangUp();
    for (let event; (event = this.#poll());) {
      if (event.type === "disconnected")
        Object.assign(event, event.reason === "left" ? why : connection.causeOf(event.reason));
      this.#taken.push(event);
    }
  }

  #hangUp(): void {
    this.#core.call("disconnect");
    this.#connection?.close();
    this.#connection = undefined;
  }

  #poll(): SessionEvent<T> | undefined {
    for (;;) {
      const event = this.#takeEvent();
      if (event?.type !== "stream_data" || !this.streams.keep(event.stream, event.data)) return event;
    }
  }

  #takeEvent(): SessionEvent<T> | undefined {
    const raw = this.#core.ask("poll") as RawEvent | undefined;
    let data = {};
    if (raw) this.#connection?.notice(raw.type);
    if (raw?.type === "message" || raw?.type === "response") {
      const message = named(this.#messages, "message", raw.name);
      data = { fields: (raw.type === "message" ? message.fields : message.response)?.copy(raw.fields) };
    } else if (raw?.type === "record_destroyed" || raw?.type === "record_left_scope") {
      data = { lastRow: named(this.#tables, "record type", raw.name).copyRow(raw.lastRow) };
    } else if (raw?.type === "bytes" || raw?.type === "stream_data") {
      const [address, size] = raw.data;
      data = { data: this.#core.bytes(address, size).slice() };
    } else if (raw?.type === "stream_offered") {
      data = { size: raw.size < 0 ? undefined : raw.size };
    } else if (raw?.type === "stream_ended") {
      data = { data: this.streams.end(raw.stream, raw.result === "complete") };
    } else if (raw?.type === "host_lost" || raw?.type === "host_changed") {
      data = { clientId: BigInt(raw.clientId) };
    } else if (raw?.type === "disconnected" && this.#connection) {
      data = this.#connection.causeOf(raw.reason);
      this.#hangUp();
    }
    return raw && ({ ...raw, ...data } as SessionEvent<T>);
  }
}

function flatten({ key = 0, record = 0, update = false, timeout = 0 }: SendOptions): number[] {
  return [key, record, Number(update), timeout];
}
