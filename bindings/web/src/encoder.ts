import { Core } from "./core.js";
import { type DataType, named } from "./description.js";
import { type Codec, codecOf } from "./fields.js";
import type { NameIn, Schema, Types } from "./schema.js";
import type { Config } from "./types.js";

/** A schema's rows, messages, responses such as `AskResponse`, and `Input`. */
export type Structs<T extends Types> = T["records"] &
  T["messages"] & { [Name in NameIn<T["responses"]> as `${Name}Response`]: T["responses"][Name] } & {
    Input: T["input"];
  };

interface Struct {
  index: number;
  type: DataType;
  codec: Codec;
}

/**
 * Turns a schema's structs into bytes and back, with no session, for a game that carries the bytes itself. Both ends need
 * the same schema and the same version of the library.
 */
export class Encoder<T extends Types = Types> {
  readonly #core: Core;
  readonly #structs = new Map<string, Struct>();

  /** Loads the core, and compiles the schema. */
  static async create<T extends Types>(schema: Schema<T>, config: Pick<Config, "wasm"> = {}): Promise<Encoder<T>> {
    const core = await Core.start(config.wasm);
    core.putText(schema.text, "the schema's text");
    return new Encoder(core, core.ask("compile") as { name: string; type: DataType }[]);
  }

  private constructor(core: Core, structs: { name: string; type: DataType }[]) {
    this.#core = core;
    for (const [index, { name, type }] of structs.entries()) {
      if (!this.#structs.has(name)) this.#structs.set(name, { index, type, codec: codecOf(core, type, name) });
    }
  }

  /** Returns a new struct, at the schema's defaults. */
  defaults<Name extends NameIn<Structs<T>>>(name: Name): Structs<T>[Name] {
    const { type, codec } = named(this.#structs, "struct", name);
    return codec.copy(type.defaults) as Structs<T>[Name];
  }

  /** Returns the size of a struct's largest encoding. */
  maxEncodedBytes(name: NameIn<Structs<T>>): number {
    return this.#core.call("maxEncodedBytes", named(this.#structs, "struct", name).index);
  }

  /** With a baseline, which is an earlier value that the receiver has too, the result is a delta if that is shorter. */
  encode<Name extends NameIn<Structs<T>>>(
    name: Name,
    fields: Structs<T>[Name],
    baseline?: Structs<T>[Name],
  ): Uint8Array<ArrayBuffer> {
    const struct = named(this.#structs, "struct", name);
    this.#put(struct, baseline ? [fields, baseline] : [fields], new Uint8Array());
    const encoded = this.#core.ask("encode", struct.index, baseline ? 1 : 0) as [address: number, size: number];
    return this.#core.bytes(...encoded).slice();
  }

  /** Decodes one struct from the start of some data, and says how many bytes it took. It throws if they are malformed. */
  decode<Name extends NameIn<Structs<T>>>(
    name: Name,
    data: Uint8Array,
    baseline?: Structs<T>[Name],
  ): { fields: Structs<T>[Name]; bytes: number } {
    if (!(data instanceof Uint8Array)) throw new TypeError("the data must be a Uint8Array");
    const struct = named(this.#structs, "struct", name);
    const address = this.#put(struct, baseline ? [baseline, baseline] : [this.defaults(name)], data);
    const bytes = this.#core.call("decode", struct.index, baseline ? 1 : 0);
    return { fields: struct.codec.copy(address) as Structs<T>[Name], bytes };
  }

  /** Gives the core some values of a struct and then some data, and returns the address of the first. */
  #put({ type, codec }: Struct, values: unknown[], data: Uint8Array): number {
    const address = this.#core.reserve(values.length * type.size + data.length);
    values.forEach((value, i) => codec.write(address + i * type.size, value));
    this.#core.bytes(address + values.length * type.size, data.length).set(data);
    return address;
  }
}
