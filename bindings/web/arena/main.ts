// The arena in a browser. This file has the frame, and client.ts joins the server.

import { Client } from "./client.js";
import { Controls } from "./controls.js";
import { draw } from "./draw.js";
import { Panel } from "./panel.js";
import { type Arena, step } from "./step.js";

export const client = new Client();
const controls = new Controls();
const panel = new Panel();

function play(session: Arena, now: number): void {
  session.receive();
  for (const event of session.events()) {
    if (event.type === "level_started") session.ready(event.level);
    client.handle(event);
  }
  client.listen(session, now);
  session.setInput(controls.read());
  for (const tick of session.ticks()) step(session, tick);
  session.send();
  draw(session, controls.aim);
}

function frame(now: number): void {
  try {
    if (client.session) play(client.session, now);
    panel.update(client, now);
  } catch (error) {
    client.fail(error);
    panel.notify(client.notice);
  }
  if (client.hasStopped) client.session?.disconnect();
  else requestAnimationFrame(frame);
}

addEventListener("pagehide", () => client.session?.disconnect());
requestAnimationFrame(frame);
void client.keepJoined();
