// Each export is run in a browser by the tests of cmd/netcode/internal/gateway, which are also the server.

import { Session } from "libnetcode";
import { schema as awkward, type Types as Awkward } from "./awkward.js";
import { schema as defaults } from "./defaults.js";
import { equal, fails, grant, Player, services, until } from "./player.js";
import type { Echo } from "./schema.js";

const ECHO: Echo = {
  yes: true,
  small: -7,
  large: -(2n ** 62n) - 1n,
  place: { x: 1.5, y: -2, z: 3 },
  far: { x: 0.1, y: 1e100 },
  colour: "green",
  status: { burning: false, frozen: true },
  name: "é€",
  blob: new Uint8Array([0, 255]),
  pair: [1, 2],
  items: [
    { kind: true, weight: 0.1 },
    { kind: false, weight: 2 },
  ],
  cart: 0,
};

let player: Player;

export async function joinsOverWebRTC() {
  player = await (await Player.create()).join();
  equal(player.session.transport, "webrtc");
}

export function leaves() {
  player.session.close();
}

/** Returns the milliseconds that it took. */
export async function joinsOverAWebSocket() {
  player = await Player.create();
  const began = performance.now();
  await player.join();
  equal(player.session.transport, "websocket");
  return Math.round(performance.now() - began);
}

export async function followsANewHost() {
  const id = player.cart?.id;
  await player.next("host_changed");
  player.session.sendBytes("raw", new Uint8Array([7]));
  equal([[...(await player.next("bytes")).data], player.cart?.id, player.session.transport], [[7], id, "websocket"]);
}

export async function aGatewayThatStopsIsReported() {
  equal((await player.next("disconnected")).text, "the gateway closed the connection");
}

export async function aGatewayThatIsDownIsReported() {
  player.session.connect(...(await grant()));
  const { reason, text } = await player.next("disconnected");
  const causes =
    "it is down or blocked, its certificate is not trusted, or no --origin allows this page; a WebSocket to it has failed";
  equal([reason, text], ["no_answer", `cannot reach the gateway at ${services.gateway}: ${causes}`]);
}

export async function messagesOfEveryKindGoBothWays() {
  const { session, cart } = player;
  const echo = { ...ECHO, cart: cart?.id ?? 0 };
  session.sendMessage("Echo", echo);
  equal((await player.next("message")).fields, echo);

  // Only the lowest bits of their ids tell these requests apart.
  for (let round = 0; round < 3; round++) {
    const request = session.sendRequest("Ask", { number: 21 });
    equal(await player.next("response"), { type: "response", name: "Ask", request, fields: { twice: 42 } });
    const asked = await player.next("message"); // the server asks in its turn, and sends back the answer as bytes
    equal(Number.isSafeInteger(asked.request), true);
    if (asked.name === "Ask") session.respond(asked, { twice: 2 * asked.fields.number });
    equal([...(await player.next("bytes")).data], [10, 0, 0, 0]);
  }

  const large = Uint8Array.from({ length: 50_000 }, (_, i) => i % 251);
  session.sendBytes("raw", large);
  const { channel, data } = await player.next("bytes");
  equal([channel, data], ["raw", large]);
}

export async function rowsAreReadPredictedAndWritten() {
  const { session } = player;
  const { id, row } = await until(() => player.cart);
  const carts = session.table("Cart");
  equal([row.items, row.items.length, [...row.items][1]?.weight], [ECHO.items, 2, 2]);
  equal([carts.isPresent(id, "Shield"), carts.isFrozen(id), session.table("Clock").get(id)], [true, false, undefined]);
  equal(session.find(2n ** 63n + BigInt(session.clientIndex)), id);

  equal([carts.ownedBy(session.clientIndex), carts.ownedBy(session.clientIndex + 1), carts.ownedBy(-1)], [id, 0, 0]);

  const extra = { kind: true, weight: 5 };
  row.items[2] = extra;
  equal(row.items, [...ECHO.items, extra]);
  await fails(() => (row.items[3] = extra), "has room for 3, and not 4");
  row.items.length = 0;
  await fails(() => (row.items[1] = extra), "would leave a gap");
  row.items.length = 1;
  equal(row.items, [{ kind: false, weight: 0 }]);
  row.items = ECHO.items;

  // With nothing getting through, only prediction can move it.
  session.setConditions({ loss: 1 });
  session.setInput({ push: 1 });
  await until(() => row.place > 2 && (carts.getDrawn(id)?.place ?? 0) > 0);
  session.setInput({ push: 0 });
  session.setConditions({});

  row.note = "written";
  equal(new TextDecoder().decode((await player.next("bytes")).data), "written");
}

export async function aDestroyedRecordHasItsLastRow() {
  const leaver = await (await Player.create()).join();
  const { id, row } = await until(() => leaver.cart);
  await until(() => player.session.table("Cart").get(id));
  row.note = "last";
  await leaver.next("bytes"); // the server has the write
  leaver.session.close();

  const event = await player.next("record_destroyed");
  equal(event.name === "Cart" && [event.id, event.lastRow.note, event.lastRow.items], [id, "last", ECHO.items]);
  equal(player.session.table("Cart").get(id), undefined);
}

export async function aNewInputOrMessageHasItsDefaults() {
  const session = await Session.create(defaults, services);
  equal([session.newInput(), session.newResponse("Ask")], [{ push: 0, gear: 1, jump: false }, { price: 9 }]);
  const { team, name, pair, item, pack, wide } = session.newMessage("Order");
  equal([team, name, pair, item, pack, wide], ["blue", 'é"\\😀', [7, 7], { worth: 3, spare: false }, [], -(2n ** 63n)]);
  session.close();
}

export async function mistakesAreNamed() {
  const { session } = player;
  for (const [fields, want] of [
    [{ name: "too long!" }, "Echo.name has room for 7, and not 9"],
    [{ name: "a\0b" }, "cannot hold a zero character"],
    [{ small: 1.5 }, "cannot hold 1.5"],
    [{ small: 2 ** 31 }, "cannot hold 2147483648"],
    [{ small: NaN }, "cannot hold NaN"],
    [{ cart: -1 }, "cannot hold -1"],
    [{ colour: "blue" }, "not one of red, green"],
    [{ pair: [1] }, "Echo.pair has 2 elements"],
    [{ items: [{ kind: true }] }, "Echo.items[].weight must be a number"],
    [{ large: 1 }, "Echo.large must be a bigint"],
  ] as const) {
    await fails(() => session.sendMessage("Echo", { ...ECHO, ...fields } as unknown as Echo), want);
  }
  // @ts-expect-error: the type checker knows the schema's names too.
  await fails(() => session.table("Car"), "no record type named Car");
  await fails(() => session.setConditions({ loss: 2 }), "NetcodeError");
  await fails(() => session.find(2 ** 60), "use a bigint");
  await fails(() => session.destroy(NaN), "finite number");
  await fails(() => Session.create({ text: "name: [" }, services), "NetcodeError: schema:");

  const other: Session<Awkward> = await Session.create(awkward, services);
  equal([...other.table("match")], []);
  await fails(() => other.connect(new Uint8Array(3)), "invalid connect token");
  other.close();
  await fails(async () => other.connect(...(await grant())), "closed");
}

export async function argumentsOfTheWrongTypeAreRefused() {
  const { session } = player;
  for (const data of [new ArrayBuffer(1), new Float32Array(1), "text", undefined]) {
    await fails(() => session.sendBytes("raw", data as never), "must be a Uint8Array");
  }
  await fails(() => session.connect(grant() as never), "must be a Uint8Array or an ArrayBuffer");
  await fails(() => session.connect(new Uint8Array(2048), {} as never), "a voucher must be a string");
  session.sendBytes("raw", new Uint8Array([7]));
  equal([...(await player.next("bytes")).data], [7]);

  const other = await Session.create(awkward, services);
  await fails(() => other.connectInsecure({} as never, 1), "must be a string");
  await fails(() => Session.create("name: game" as never, services), "the schema's text must be a string");
  await fails(() => Session.create(awkward, {} as never), "the config has no gateway");
  await fails(() => Session.create(awkward, { ...services, maxStall: -1 }), "maxStall");
  await fails(() => Session.create(awkward, { ...services, wasm: "/" }), "is not WebAssembly");
}

export async function aClosedSessionHoldsNoRecords() {
  const closing = await (await Player.create({ maxStall: 0 })).join();
  const { session } = closing;
  const { row } = await until(() => closing.cart);
  session.close();
  const place = row.place;
  // Each of these leaves garbage, so Go reuses whatever memory the session has let go of.
  for (let i = 0; i < 3000; i++) {
    if (i % 100 === 0) await new Promise(requestAnimationFrame); // the other player needs frames to stay connected
    await fails(() => session.connectInsecure("x".repeat(i % 2 ? 10_000 : i % 300), 1), "not an IP address");
  }
  const carts = session.table("Cart");
  equal([[...carts].length, [...carts.drawn()].length, row.place], [0, 0, place]);
}

export async function aRefusalByTheGatewayIsReported() {
  const refused = await Player.create();
  refused.session.connectInsecure("127.0.0.1:1", 1);
  const { reason, text } = await refused.next("disconnected");
  equal([reason, text], ["no_answer", "the gateway refused: that server is not one that this gateway forwards to"]);

  const astray = await Player.create({ gateway: new URL("/", services.gateway) });
  astray.session.connectInsecure("127.0.0.1:1", 1);
  equal((await astray.next("disconnected")).text.endsWith("/v1/connect does: its status is 404"), true);
}

export async function aSessionLeavesAndJoinsAgain() {
  await player.join();
  equal((await player.next("disconnected")).reason, "left");
  player.session.sendBytes("talk", new Uint8Array(1));
  const { reason, code, text } = await player.next("disconnected");
  equal([reason, code, text], ["kicked", 7, 'a "quote"\n']);
  await player.join();
}

export async function memoryIsCollected() {
  const { instantiate } = WebAssembly;
  let memory: WebAssembly.Memory | undefined;
  WebAssembly.instantiate = (async (module: WebAssembly.Module, imports: WebAssembly.Imports) => {
    const instance = await instantiate(module, imports);
    memory = instance.exports.memory as WebAssembly.Memory;
    return instance;
  }) as typeof instantiate;
  const session = await Session.create(awkward, services);
  WebAssembly.instantiate = instantiate;
  for (let i = 0; i < 3000; i++) await fails(() => session.connectInsecure("x".repeat(10_000), 1), "not an IP address");
  equal((memory?.buffer.byteLength ?? Infinity) < 40e6, true);
}

// The Go test hides the tab between each of these and the next.

let frames = 0;
let hiddenAt = 0;
let ticks = 0;
let brief: Player;
let late: Player;

export async function beforeHiding() {
  brief = await (await Player.create({ maxStall: 2 })).join();
  late = await Player.create();
  player.events.length = 0;
  ticks = player.serverTicks;
}

export function whileHidden() {
  equal(document.hidden, true);
  frames = player.frames;
  hiddenAt = performance.now();
}

export async function joinsWhileHidden() {
  late.session.connect(...(await grant()));
  await until(() => late.session.clientIndex >= 0);
}

export function stillHidden() {
  // Firefox still gives a hidden tab a frame a second, at most.
  const allowed = navigator.userAgent.includes("Firefox") ? Math.ceil((performance.now() - hiddenAt) / 1000) : 0;
  equal(player.frames <= frames + allowed, true);
}

export async function hasCaughtUp() {
  await until(() => player.serverTicks > ticks + 300 && (player.last?.tick ?? 0) >= player.serverTicks);
  equal(new TextDecoder().decode((await player.next("bytes")).data), "while you were away");
  player.session.sendRequest("Ask", { number: 1 });
  await player.next("response");
  equal(
    player.events.some(({ type }) => type === "disconnected"),
    false,
  );
  equal((await brief.next("disconnected")).text, "the page ran no frame for 2 seconds");
  await late.next("connected");
  late.session.sendRequest("Ask", { number: 1 });
  await late.next("response");
  late.session.close();
}

export async function hasDisconnected() {
  const { reason, text } = await player.next("disconnected");
  equal([reason, text], ["timed_out", "the page was suspended for longer than the connection's timeout"]);
  equal([player.session.clientIndex, [...player.session.table("Cart").drawn()]], [-1, []]);
  await player.join();
}
