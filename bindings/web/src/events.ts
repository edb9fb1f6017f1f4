import type { EventName, Reason, StreamResult } from "./names.js";
import type { NameIn, Types } from "./schema.js";

/** Has the compiler check that the C API has each of these types of event. */
type Checked<Events extends { type: EventName }> = Events;

/** For each name in a group, that name and its fields. */
type Named<Group> = { [Name in NameIn<Group>]: { name: Name; fields: Group[Name] } }[NameIn<Group>];

/** For each record type, its name and a copy of a removed record's last row. Test the name to narrow the row's type. */
type LastRow<Records> = { [Name in NameIn<Records>]: { name: Name; lastRow: Records[Name] } }[NameIn<Records>];

interface About<T extends Types> {
  id: number;
  /** The name of the record's type. */
  name: NameIn<T["records"]>;
}

/** The player who may be, or now is, the host. */
interface Host {
  clientIndex: number;
  clientId: bigint;
  /** It is `host_changed` if the old host handed over with nothing lost, and otherwise `host_lost`. */
  reason: Reason;
}

/**
 * Something that has happened. The types are the C API's `NETCODE_EVENT_` values; ignore those that you do not know.
 * An event is a copy, and may be kept. By the time of any event, its record may have gone.
 */
export type SessionEvent<T extends Types = Types> = Checked<
  | { type: "connected"; clientIndex: number; rejoin: boolean }
  // The text is the server's game's own, if it gave any, and otherwise explains the reason.
  | { type: "disconnected"; reason: Reason; code: number; text: string; undelivered: number }
  | { type: "level_started"; level: number; name: string }
  | { type: "view_complete"; level: number }
  // In playback, rejoin says that the record only comes or goes in a seek. Leave out the effects of a spawn or a death.
  | (About<T> & { type: "record_created"; owner: number; rejoin: boolean })
  | (LastRow<T["records"]> & {
      type: "record_destroyed" | "record_left_scope";
      id: number;
      owner: number;
      rejoin: boolean;
    })
  | (About<T> & { type: "record_returned" | "owner_changed"; owner: number })
  | (About<T> & { type: "authority_denied"; owner: number; late: boolean; message: string })
  | (About<T> & { type: "record_replaced"; provisional: number })
  | (About<T> & { type: "field_changed"; field: string })
  | { type: "records_overflowed" }
  | { type: "create_answered"; request: number; id: number }
  | { type: "mispredicted"; id: number; tick: number; field: string; late: boolean }
  | { type: "desync"; id: number; tick: number; field: string }
  // A message whose request is not 0 awaits a response. A predicted command of this client's own has the tick that it
  // was sent for, and is late if it is known to have missed that tick.
  | (Named<T["messages"]> & {
      type: "message";
      request: number;
      key: number;
      record: number;
      tick: number;
      late: boolean;
    })
  | (Named<T["responses"]> & { type: "response"; request: number })
  | { type: "request_failed"; request: number; reason: Reason }
  | { type: "bytes"; channel: T["channels"]; key: number; record: number; data: Uint8Array }
  // An offer waits until the session's `streams` accepts or cancels it. A live stream has no size.
  | { type: "stream_offered"; stream: number; name: string; size: number | undefined }
  // The offset is how many bytes the server already has.
  | { type: "stream_accepted"; stream: number; offset: number }
  | { type: "stream_data"; stream: number; offset: number; data: Uint8Array }
  // The text explains the result. The data is that of a complete stream that was accepted whole.
  | {
      type: "stream_ended";
      stream: number;
      result: StreamResult;
      text: string;
      data: Uint8Array<ArrayBuffer> | undefined;
    }
  // Ticks have stopped, and the session is trying this successor. It comes again for each one that is tried.
  | (Host & { type: "host_lost" })
  | { type: "host_returned" }
  // The game goes on after the tick. The text is the old host's game's own, if it handed over.
  | (Host & { type: "host_changed"; text: string; tick: number; undelivered: number })
  | { type: "playback_ended"; tick: number }
>;
