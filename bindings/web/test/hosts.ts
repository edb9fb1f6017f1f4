// The tests of a change of host, which Node.js runs in virtual time.

import assert from "node:assert/strict";
import { test, type TestContext } from "node:test";
import { channels, forwarded } from "./browser.js";
import { HEIR, HOST, Voyage } from "./voyage.js";

const heir = { clientIndex: 1, clientId: 2n ** 63n + 1n };

/** Starts a voyage whose host has a successor. */
async function start(t: TestContext, blocksUDP = false) {
  const started = await Voyage.start(t, { blocksUDP });
  started.voyage.order = "name an heir";
  await started.voyage.run(50);
  Array.from(started.session.events());
  return started;
}

const openLinks = () => channels.filter(({ readyState }) => readyState === "open").map(({ server }) => server);

await test("a browser follows a host that quits, and loses nothing", async (t) => {
  const { voyage, session, sailor } = await start(t);
  voyage.order = "quit";
  session.sendMessage("Earn", { coins: 3 });
  assert.deepEqual(await voyage.until("host_lost", 1), { type: "host_lost", ...heir, reason: "host_changed" });
  session.sendMessage("Earn", { coins: 4 });
  const changed = await voyage.until("host_changed", 1);
  assert.ok(changed.tick > 200);
  assert.deepEqual(changed, {
    type: "host_changed",
    ...heir,
    reason: "host_changed",
    text: "bye",
    tick: changed.tick,
    undelivered: 0,
  });

  await voyage.run(100);
  assert.deepEqual([session.mode, session.clientIndex, session.table("Sailor").ownedBy(0)], ["client", 0, sailor]);
  assert.deepEqual([session.table("Sailor").get(sailor)?.coins, voyage.server.sailor.coins], [7, 7]);
  assert.deepEqual(openLinks(), [HEIR]);
});

await test("a browser follows after a crash, over one new link", async (t) => {
  const { voyage, session } = await start(t);
  voyage.order = "freeze";
  const changed = await voyage.until("host_changed", 4);
  assert.equal(changed.reason, "host_lost");
  session.sendMessage("Earn", { coins: 4 });
  await voyage.run(50);
  assert.deepEqual([voyage.server.sailor.coins, channels.length, openLinks()], [4, 2, [HEIR]]);
});

await test("a browser that cannot reach the successor goes on if the host returns", async (t) => {
  const { voyage, session } = await start(t);
  forwarded.delete(HEIR);
  voyage.order = "freeze";
  await voyage.until("host_lost", 3);
  await voyage.run(25);
  voyage.order = "thaw";
  await voyage.until("host_returned", 1);
  session.sendMessage("Earn", { coins: 4 });
  await voyage.run(100);
  assert.deepEqual([voyage.server.sailor.coins, openLinks()], [4, [HOST]]);
});

await test("a browser is told that the gateway does not forward to the successor", async (t) => {
  const { voyage } = await start(t);
  forwarded.delete(HEIR);
  voyage.order = "quit";
  const ended = await voyage.until("disconnected", 5);
  await voyage.run(15);
  assert.deepEqual([ended.reason, ended.text, openLinks()], ["host_lost", `the gateway refused: not ${HEIR}`, []]);
});

for (const [order, seconds] of [
  ["quit", 1],
  ["freeze", 4],
] as const) {
  await test(`where UDP is blocked, a browser goes straight to a WebSocket after the order to ${order}`, async (t) => {
    const { voyage, session } = await start(t, true);
    voyage.order = order;
    await voyage.until("host_lost", seconds);
    await voyage.until("host_changed", 1);
    session.sendMessage("Earn", { coins: 4 });
    await voyage.run(50);
    assert.deepEqual(
      [voyage.server.sailor.coins, session.transport, channels.length, openLinks()],
      [4, "websocket", 3, [HEIR]],
    );
  });
}
