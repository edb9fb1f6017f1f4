// One instance of the WebAssembly module, whose calling convention is described in ../core/main.go.

import { wasiImports } from "./wasi.js";

/** A command that the library has refused. Its message names the cause. */
export class NetcodeError extends Error {
  override name = "NetcodeError";
}

// prettier-ignore
type Command =
  | "start" | "connect" | "connectInsecure" | "disconnect" | "close" | "keepAlive" | "deliver" | "collect"
  | "receive" | "poll" | "tick" | "send" | "ready" | "clientIndex" | "drawTime" | "setConditions" | "stats"
  | "setInput" | "input" | "inputMissing" | "row" | "drawnRow" | "find" | "ownedBy" | "create" | "destroy" | "teleport"
  | "requestCreate" | "requestDestroy" | "requestAuthority" | "releaseAuthority"
  | "setParent" | "transform" | "drawnTransform" | "transforms" | "drawnTransforms"
  | "corrected" | "saveEngineState" | "loadEngineState" | "place"
  | "startRecording" | "stopRecording" | "takeRecording" | "play" | "seek" | "setSpeed" | "playbackStatus"
  | "sendMessage" | "sendRequest" | "sendBytes" | "respond" | "channelSpace"
  | "openStream" | "sendStream" | "writeStream" | "finishStream" | "acceptStream" | "cancelStream" | "streamProgress"
  | "rewind" | "rewindTransform" | "raycast" | "shutdown" | "level" | "maxClients"
  | "channelStats" | "refusals" | "hashedTick" | "libraryVersion" | "compile" | "maxEncodedBytes" | "encode" | "decode";

type Exports = Record<Command | "_initialize" | "reserve" | "replyAddress" | "replySize", Call> & {
  memory: WebAssembly.Memory;
};
type Call = (...values: number[]) => number;

const decoder = new TextDecoder();
let bundled: Promise<WebAssembly.Module> | undefined;

async function compile(url: string | URL): Promise<WebAssembly.Module> {
  const response = await fetch(url);
  if (!response.ok) throw new NetcodeError(`cannot load ${response.url}: its status is ${response.status}`);
  const type = response.headers.get("Content-Type");
  if (type === "application/wasm") return WebAssembly.compileStreaming(response);
  // A development server may answer for any missing file with its index page.
  return WebAssembly.compile(await response.arrayBuffer()).catch((cause: unknown) => {
    throw new NetcodeError(`${response.url} is not WebAssembly: its type is ${type ?? "unknown"}`, { cause });
  });
}

/** Finds the module that comes with the package. */
async function locateBundled(): Promise<string | URL> {
  const vite = (import.meta as { env?: { DEV?: boolean; BASE_URL?: string } }).env;
  if (!vite?.DEV || !vite.BASE_URL) return new URL("./netcode.wasm", import.meta.url);
  // Vite's development server moves this code to its cache and leaves the module behind, so ask it where that is.
  const asset = `${vite.BASE_URL}@id/libnetcode/netcode.wasm?url`;
  return ((await import(/* @vite-ignore */ /* webpackIgnore: true */ asset)) as { default: string }).default;
}

function compileBundled(): Promise<WebAssembly.Module> {
  return (bundled ??= locateBundled()
    .then(compile)
    .catch((error: unknown) => {
      bundled = undefined; // the next session tries again
      throw error;
    }));
}

export class Core {
  #exports!: Exports;
  /** What Go has printed as it panics. */
  #printed = "";
  #buffer = new Uint8Array(0);
  #view = new DataView(this.#buffer.buffer);

  static async start(source?: string | URL | WebAssembly.Module): Promise<Core> {
    const module = source instanceof WebAssembly.Module ? source : await (source ? compile(source) : compileBundled());
    const core = new Core();
    const imports = wasiImports(
      module,
      () => core.memory,
      // The first of each kind of fault comes as one such line.
      (text) => (text.startsWith("netcode: ") ? console.warn(text.trimEnd()) : (core.#printed += text)),
    );
    core.#exports = (await WebAssembly.instantiate(module, imports)).exports as Exports;
    core.#exports._initialize();
    return core;
  }

  /** The module's memory. Any call may grow it and so empty an older view, but addresses stay true. */
  get memory(): DataView<ArrayBuffer> {
    if (this.#buffer.length === 0) {
      this.#buffer = new Uint8Array(this.#exports.memory.buffer);
      this.#view = new DataView(this.#buffer.buffer);
    }
    return this.#view;
  }

  bytes(address: number, size: number): Uint8Array<ArrayBuffer> {
    return new Uint8Array(this.memory.buffer, address, size);
  }

  /** Makes room for the next command's bytes, and returns their address. */
  reserve(size: number): number {
    return this.#exports.reserve(size);
  }

  /** Gives the next command its bytes. */
  put(bytes: Uint8Array): void {
    this.bytes(this.reserve(bytes.length), bytes.length).set(bytes);
  }

  /** Gives the next command some text. The name is for an error. */
  putText(text: unknown, name: string): void {
    if (typeof text !== "string") throw new TypeError(`${name} must be a string`);
    this.put(new TextEncoder().encode(text));
  }

  call(command: Command, ...values: number[]): number {
    // Go would turn any of these into an integer that may well be a real id or slot.
    const bad = values.findIndex((value) => !Number.isFinite(value));
    if (bad >= 0) throw new TypeError(`${command} needs a finite number, and not ${String(values[bad])}`);
    let result;
    try {
      result = this.#exports[command](...values);
    } catch (cause) {
      throw new Error(`libnetcode's core has stopped:\n${this.#printed}`, { cause });
    }
    if (Number.isNaN(result)) throw new NetcodeError(this.#reply());
    return result;
  }

  /** Runs a command that has a reply, or else returns 0. */
  ask(command: Command, ...values: number[]): unknown {
    return this.call(command, ...values) === 0 ? undefined : JSON.parse(this.#reply());
  }

  #reply(): string {
    return decoder.decode(this.bytes(this.#exports.replyAddress(), this.#exports.replySize()));
  }
}

/** Returns the high and low halves of a 64-bit number, as two arguments. */
export function halves(value: bigint | number): [number, number] {
  if (typeof value === "number" && !Number.isSafeInteger(value)) {
    throw new RangeError(`${value} is not an integer that a number holds exactly; use a bigint`);
  }
  const whole = BigInt(value);
  if (whole !== BigInt.asUintN(64, whole)) throw new RangeError(`${whole} is not from 0 to 2^64 - 1`);
  return [Number(whole >> 32n), Number(whole & 0xffffffffn)];
}
