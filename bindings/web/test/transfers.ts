// The tests of streams, rewinding, leaving and encoding, which Node.js runs in virtual time.

import assert from "node:assert/strict";
import { test } from "node:test";
import { Encoder, Session, type SessionEvent } from "libnetcode";
import { schema as defaultsSchema } from "./defaults.js";
import { schema, type Types } from "./harbour-schema.js";
import { Voyage, wasm } from "./voyage.js";

const FILE = Uint8Array.from({ length: 200_000 }, (_, i) => (i * i) % 251);

/** Runs frames until an event of a type, and returns it. The events before it go to a handler. */
async function until<Type extends SessionEvent["type"]>(
  voyage: Voyage,
  type: Type,
  handle?: (event: SessionEvent<Types>) => void,
) {
  for (let frame = 0; frame < 1500; frame++) {
    for (const event of voyage.session.events()) {
      if (event.type === type) return event as SessionEvent<Types> & { type: Type };
      handle?.(event);
    }
    await voyage.run(1);
  }
  throw new Error(`there was no ${type}`);
}

await test("a stream goes to the server under loss, and comes back whole", async (t) => {
  const { voyage, session } = await Voyage.start(t);
  session.setConditions({ latency: 0.05, loss: 0.1 });
  const upload = session.streams.send("café.map", FILE);
  session.sendMessage("Earn", { coins: 1 }); // which reuses the core's buffer, if the stream has not taken that
  assert.deepEqual(await until(voyage, "stream_accepted"), { type: "stream_accepted", stream: upload, offset: 0 });
  const offer = await until(voyage, "stream_offered");
  assert.deepEqual([offer.name, offer.size], ["café.map", FILE.length]);
  session.streams.acceptWhole(offer.stream);
  let ended;
  do {
    ended = await until(voyage, "stream_ended", ({ type }) => {
      assert.notEqual(type, "stream_data");
    });
  } while (ended.stream === upload);
  assert.deepEqual([ended.result, ended.data], ["complete", FILE]);
});

await test("a stream is written in pieces, and its echo is resumed", async (t) => {
  const { voyage, session } = await Voyage.start(t);
  const upload = session.streams.open("live");
  for (let written = 0; written < FILE.length;) {
    written += session.streams.write(upload, FILE.subarray(written));
    await voyage.run(1);
  }
  assert.ok(session.streams.progress(upload) > 0);
  session.streams.finish(upload);

  const pieces: Uint8Array[] = [FILE.subarray(0, 150_000)];
  session.streams.accept((await until(voyage, "stream_offered")).stream, pieces[0]);
  let ended;
  do {
    ended = await until(voyage, "stream_ended", (event) => {
      if (event.type !== "stream_data") return;
      assert.equal(event.offset, Buffer.concat(pieces).length);
      pieces.push(event.data);
    });
    assert.deepEqual([ended.result, ended.data], ["complete", undefined]);
  } while (ended.stream === upload);
  assert.ok(Buffer.concat(pieces).equals(FILE));
});

await test("a stream that is refused or cut off has no data", async (t) => {
  const { voyage, session } = await Voyage.start(t);
  for (const result of ["refused", "interrupted"]) {
    session.streams.send("file", FILE);
    const { stream } = await until(voyage, "stream_offered");
    await voyage.run(25);
    Array.from(session.events());
    if (result === "refused") {
      session.streams.cancel(stream);
    } else {
      session.streams.acceptWhole(stream);
      await voyage.run(10);
      session.disconnect();
    }
    const ended = await until(voyage, "stream_ended");
    assert.deepEqual([ended.stream, ended.result, ended.data], [stream, result, undefined]);
    assert.throws(() => session.streams.progress(stream), /no such stream/);
  }
  assert.throws(() => session.streams.open("half", 1.5), RangeError);
});

await test("a ray meets a raft where its player saw it", async (t) => {
  const { voyage, session, raft } = await Voyage.start(t);
  const rafts = session.table("Raft");
  const seen = new Set<string>();
  voyage.order = "sail";
  await voyage.run(25, ({ replay }) => {
    if (replay) return;
    const x = rafts.rewind(raft)?.position.x ?? NaN;
    const [hit, ...others] = session.raycast({ origin: { x: 0, y: 0 }, direction: { x: 2, y: 0 }, length: 100 });
    assert.deepEqual([hit?.id, others, session.rewindTransform(raft)?.position.x], [raft, [], x]);
    assert.ok(hit && Math.abs(hit.distance - (x - 1)) < 0.001 && hit.point.x === hit.distance);
    seen.add(`${x} of ${rafts.get(raft)?.position.x}`);
  });
  assert.ok(seen.has("10 of 20") && seen.has("20 of 20"), [...seen].join());
  assert.deepEqual([rafts.rewind(raft + 1), session.table("Sailor").rewind(raft)], [undefined, undefined]);
  const ray = { origin: { x: 0, y: 0 }, direction: { x: 1, y: 0 }, length: 5 };
  assert.deepEqual(session.raycast({ ...ray, type: "Raft" }), []);
  assert.throws(() => session.raycast({ ...ray, type: "Weather" }), /no hitbox/);
});

await test("a client that shuts down first delivers its messages", async (t) => {
  const { voyage, session } = await Voyage.start(t);
  assert.deepEqual([session.level, session.maxClients], [1, 64]);
  assert.match(session.libraryVersion, /^\d+\.\d+\.\d+$/);
  assert.ok((session.hashedTick()?.tick ?? 0) > 0);
  session.setConditions({ latency: 0.05, duplicate: 1 });
  const space = session.channelSpace("actions");
  session.sendMessage("Earn", { coins: 5 });
  assert.ok(session.channelSpace("actions") < space);
  await voyage.run(25);
  assert.equal(session.channelStats("actions").messagesSent, 1);
  assert.ok((session.refusals().replay ?? 0) > 0);

  session.sendMessage("Earn", { coins: 2 });
  session.shutdown(3, "bye");
  const { reason, undelivered } = await until(voyage, "disconnected");
  assert.deepEqual([reason, undelivered, voyage.server.sailor.coins], ["left", 0, 7]);
  assert.deepEqual([session.level, session.maxClients], [0, 0]);
});

await test("playback has no streams", async () => {
  const playback = await Session.createPlayback(schema, { wasm });
  assert.throws(() => playback.streams.send("file", FILE), /playback cannot/);
  playback.close();
});

await test("a struct is encoded with no session", async () => {
  const encoder = await Encoder.create(defaultsSchema, { wasm });
  const first = { ...encoder.defaults("Order"), plain: 1000, name: "Ada", pack: [{ worth: 1, spare: true }] };
  const second = { ...first, plain: 1001 };
  const whole = encoder.encode("Order", first);
  const delta = encoder.encode("Order", second, first);
  assert.ok(delta.length < whole.length && whole.length <= encoder.maxEncodedBytes("Order"));
  assert.deepEqual(encoder.decode("Order", Buffer.concat([whole, delta])), { fields: first, bytes: whole.length });
  assert.deepEqual(encoder.decode("Order", delta, first).fields, second);
  assert.equal(encoder.decode("AskResponse", encoder.encode("AskResponse", { price: 4 })).fields.price, 4);
  assert.throws(() => encoder.decode("Order", delta), /no baseline/);
  assert.throws(() => encoder.encode("Input", { push: 0, gear: 6, jump: false }), /Input.gear/);
});
