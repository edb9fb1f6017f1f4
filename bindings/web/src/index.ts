export { NetcodeError } from "./core.js";
export { Encoder } from "./encoder.js";
export type { Structs } from "./encoder.js";
export type { SessionEvent } from "./events.js";
export type { Items, List, Quat, Vec2, Vec3 } from "./fields.js";
export type { Reason, Refusal, StreamResult } from "./names.js";
export type { Schema, Types } from "./schema.js";
export { Session } from "./session.js";
export type { Streams } from "./streams.js";
export { OWNER_SERVER } from "./table.js";
export type { Entry, PlacedEntry, Prop, Table } from "./table.js";
export type { Transform } from "./transform.js";
export type {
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
