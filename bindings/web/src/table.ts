import { type Core, halves, NetcodeError } from "./core.js";
import type { Columns, RecordType } from "./description.js";
import { type Codec, codecOf, readID } from "./fields.js";
import { readTransform, type Transform } from "./transform.js";

/** The owner of a record that no client owns. */
export const OWNER_SERVER = -1;

/** An id's type is above its index and generation. */
const TYPE_UNIT = 2 ** 43;

/** One record of a table. */
export interface Entry<Row> {
  readonly id: number;
  /** A client's index, or {@link OWNER_SERVER}. */
  readonly owner: number;
  /** It reads and writes the table in place, and is this record's for as long as the record is held. */
  readonly row: Row;
}

/** One record of a table, and where it is in the world. */
export interface PlacedEntry<Row> extends Entry<Row> {
  readonly transform: Transform;
}

/** One of the records that come with a level. */
export interface Prop<Row> {
  /** It is not 0, and no other record has it. */
  readonly key: bigint | number;
  readonly row: Row;
}

/** The records of one type that this client holds. */
export class Table<Row> implements Iterable<Entry<Row>> {
  readonly #core: Core;
  readonly #index: number;
  readonly #type: RecordType;
  readonly #codec: Codec;

  /** @internal */
  constructor(core: Core, index: number, type: RecordType) {
    this.#core = core;
    this.#index = index;
    this.#type = type;
    this.#codec = codecOf(core, type.row, type.name);
  }

  /** Yields each record in its newest state. */
  [Symbol.iterator](): Generator<Entry<Row>, void> {
    return this.#entries(this.#type.newest);
  }

  /** Yields each record that the game is to step in the running tick. */
  simulated(): Generator<Entry<Row>, void> {
    return this.#entries(this.#type.newest, this.#type.simulated);
  }

  /** Yields each record as it is to be drawn in this frame, once the loop over ticks has ended. */
  drawn(): Generator<Entry<Readonly<Row>>, void> {
    return this.#entries(this.#type.drawn);
  }

  /** Returns each record with its place in the world, from one call to the core. The type needs a `transform`. */
  transforms(): PlacedEntry<Row>[] {
    return this.#placed(this.#type.newest, this.#core.call("transforms", this.#index));
  }

  /** Is like {@link transforms}, for the records as they are to be drawn in this frame. */
  drawnTransforms(): PlacedEntry<Readonly<Row>>[] {
    return this.#placed(this.#type.drawn, this.#core.call("drawnTransforms", this.#index));
  }

  /** Returns a record's row, unless it is not held or is of another type. */
  get(id: number): Row | undefined {
    return this.#rowAt(this.#addressOf("row", id));
  }

  /** Returns a record's row as it is to be drawn, unless it is not being drawn or is of another type. */
  getDrawn(id: number): Readonly<Row> | undefined {
    return this.#rowAt(this.#addressOf("drawnRow", id));
  }

  /**
   * Returns a copy of a record as this player saw it when it gave the running tick's input, which is what the server's
   * lag compensation gets. There is none if the record did not exist then, or is of another type.
   */
  rewind(id: number): Row | undefined {
    this.#core.reserve(this.#type.row.size);
    const address = this.#addressOf("rewind", id);
    return address === 0 ? undefined : this.copyRow(address);
  }

  /** Returns a singleton's row, once it has arrived. */
  singleton(): Row | undefined {
    for (const { row } of this) return row;
    return undefined;
  }

  /** Returns the id of a record that the player in a slot owns, or 0 if this client holds none. */
  ownedBy(clientIndex: number): number {
    return this.#core.call("ownedBy", this.#index, clientIndex);
  }

  /** Returns whether a record is held, and has one of its type's optional groups. */
  isPresent(id: number, optional: string): boolean {
    const bit = this.#type.optionals.indexOf(optional);
    if (bit < 0) throw new NetcodeError(`${this.#type.name} has no optional group named ${optional}`);
    const slot = this.#slotOf(id);
    return slot >= 0 && (this.#core.memory.getUint32(this.#type.newest.present + 4 * slot, true) & (1 << bit)) !== 0;
  }

  /** Returns whether a record is a copy that has left this client's scope, and is not kept up to date. */
  isFrozen(id: number): boolean {
    const slot = this.#slotOf(id);
    return slot >= 0 && this.#core.memory.getUint8(this.#type.frozen + slot) !== 0;
  }

  /** In a tick, creates a record that this client will predict. Its id is provisional until `record_replaced`. */
  create(owner: number): Entry<Row> {
    const id = this.#core.call("create", this.#index, owner);
    return { id, owner, row: this.#codec.view(this.#addressOf("row", id)) as Row };
  }

  /** Has the server create a record for this player, and returns the request that `create_answered` will name. */
  requestCreate(): number {
    return this.#core.call("requestCreate", this.#index);
  }

  /** Returns a new row of plain objects, at the schema's defaults. */
  newRow(): Row {
    return this.copyRow(this.#type.row.defaults);
  }

  /**
   * Gives the session the records of this type that come with the level, as the server's game has placed them. It is
   * then sent only those that have changed. If they differ from the server's, it gets `desync` and is sent the server's.
   */
  place(props: Iterable<Prop<Row>>): void {
    const all = [...props];
    const { size } = this.#type.row;
    const keys = this.#core.reserve(all.length * (8 + size));
    for (const [index, { key, row }] of all.entries()) {
      const [high, low] = halves(key);
      this.#core.memory.setUint32(keys + 8 * index, low, true);
      this.#core.memory.setUint32(keys + 8 * index + 4, high, true);
      this.#codec.write(keys + 8 * all.length + size * index, row);
    }
    this.#core.call("place", this.#index, all.length);
  }

  /** @internal Copies a row of this type, such as an event's, into plain objects. */
  copyRow(address: number): Row {
    return this.#codec.copy(address) as Row;
  }

  *#entries(columns: Columns, only?: number): Generator<Entry<Row>, void> {
    for (let slot = 0; slot < this.#type.slots; slot++) {
      if (only !== undefined && this.#core.memory.getUint8(only + slot) === 0) continue;
      const entry = this.#entryAt(columns, slot);
      if (entry) yield entry;
    }
  }

  /** Copies every transform at once, since the core reuses their memory. */
  #placed(columns: Columns, transforms: number): PlacedEntry<Row>[] {
    const placed = [];
    for (let slot = 0; slot < this.#type.slots; slot++) {
      const entry = this.#entryAt(columns, slot);
      if (entry) placed.push({ ...entry, transform: readTransform(this.#core, transforms, slot) });
    }
    return placed;
  }

  #entryAt(columns: Columns, slot: number): Entry<Row> | undefined {
    const id = readID(this.#core, columns.ids + 8 * slot);
    if (id === 0) return undefined;
    const owner = this.#core.memory.getInt32(columns.owners + 4 * slot, true);
    return { id, owner, row: this.#codec.view(columns.rows + this.#type.stride * slot) as Row };
  }

  #addressOf(which: "row" | "drawnRow" | "rewind", id: number): number {
    return Math.floor(id / TYPE_UNIT) === this.#index ? this.#core.call(which, id) : 0;
  }

  #rowAt(address: number): Row | undefined {
    return address === 0 ? undefined : (this.#codec.view(address) as Row);
  }

  #slotOf(id: number): number {
    const address = this.#addressOf("row", id);
    return address === 0 ? -1 : (address - this.#type.newest.rows) / this.#type.stride;
  }
}
