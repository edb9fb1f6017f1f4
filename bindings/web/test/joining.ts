// The tests of joining from a network or a tab that makes it hard, which Node.js runs in virtual time.

import assert from "node:assert/strict";
import { test } from "node:test";
import { browser, channels, forwarded } from "./browser.js";
import { HOST, Voyage } from "./voyage.js";

await test("a browser keeps to WebRTC where that works", async (t) => {
  const { voyage, session } = await Voyage.start(t);
  await voyage.run(500);
  assert.deepEqual([session.transport, channels.length], ["webrtc", 1]);
});

for (const [where, faults, seconds] of [
  ["where UDP is blocked", { blocksUDP: true }, 1.6],
  ["with no WebRTC", { hasWebRTC: false }, 0.6],
] as const) {
  await test(`${where}, a browser joins over a WebSocket within ${seconds} s`, async (t) => {
    const voyage = await Voyage.setOut(t, faults);
    await voyage.until("connected", seconds);
    assert.equal(voyage.session.transport, "websocket");
    assert.equal(channels.filter(({ readyState }) => readyState !== "closed").length, 1);
  });
}

await test("WebRTC that is only slow is still used if WebSockets are blocked", async (t) => {
  const voyage = await Voyage.setOut(t, { blocksUDP: true, blocksWebSockets: true });
  await voyage.run(150);
  channels[0]?.open(HOST);
  await voyage.until("connected", 1);
  assert.deepEqual([voyage.session.transport, channels[1]?.readyState], ["webrtc", "closed"]);
});

for (const isHidden of [false, true]) {
  await test(`if nothing gets through to a ${isHidden ? "hidden" : "shown"} tab, the token is not blamed`, async (t) => {
    const voyage = await Voyage.setOut(t, { blocksUDP: true, blocksWebSockets: true });
    if (isHidden) await voyage.hide(12);
    const { reason, text } = await voyage.until("disconnected", 11);
    const causes = "WebRTC does not get through to its UDP port; a WebSocket to it has had no answer";
    assert.deepEqual([reason, text], ["no_answer", `cannot reach the gateway at http://localhost/: ${causes}`]);
  });
}

await test("a server that is silent is not taken for a blocked network", async (t) => {
  const voyage = await Voyage.setOut(t, { blocksUDP: true });
  voyage.order = "freeze";
  assert.match((await voyage.until("disconnected", 11)).text, /^no server answered/);
});

await test("a refusal comes through a WebSocket too", async (t) => {
  const voyage = await Voyage.setOut(t, { hasWebRTC: false });
  forwarded.delete(HOST);
  assert.equal((await voyage.until("disconnected", 1)).text, `the gateway refused: not ${HOST}`);
});

for (const blocksUDP of [false, true]) {
  await test(`a tab that is hidden for 40 s joins meanwhile, over ${blocksUDP ? "a WebSocket" : "WebRTC"}`, async (t) => {
    const voyage = await Voyage.setOut(t, { blocksUDP });
    await voyage.hide(3);
    assert.equal(voyage.session.clientIndex, 0);
    browser.runsTimers = false; // Chromium runs them only once a minute in a tab that has long been hidden
    await voyage.hide(37);
    browser.runsTimers = true;

    await voyage.until("connected", 0.1);
    await voyage.run(100);
    voyage.session.sendMessage("Earn", { coins: 4 });
    await voyage.run(50);
    assert.equal(voyage.server.sailor.coins, 4);
  });
}
