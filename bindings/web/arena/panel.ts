// The page's sliders, figures and notice.

import type { Client } from "./client.js";
import { element, show } from "./elements.js";
import type { Notice } from "./notices.js";
import { type Arena, tally } from "./step.js";

const REFRESH_INTERVAL = 500; // milliseconds
const FIGURES = ["transport", "rtt", "lost", "received", "corrections", "records"];
const TRANSPORTS = { webrtc: "WebRTC", websocket: "WebSocket" };

export class Panel {
  readonly #latency = element("latency", HTMLInputElement);
  readonly #loss = element("loss", HTMLInputElement);
  #session: Arena | undefined;
  #notice: Notice | undefined;
  #received = 0;
  #shownAt = 0;

  constructor() {
    this.#latency.oninput = this.#loss.oninput = () => this.#simulate();
    this.#simulate();

    // The open panel would cover the game in a small window.
    const network = element("network", HTMLDetailsElement);
    const small = matchMedia("(max-width: 760px), (max-height: 480px)");
    small.onchange = () => (network.open = !small.matches);
    network.open = !small.matches;
  }

  /** Is called in each frame. */
  update({ session, notice }: Client, now: number): void {
    if (session !== this.#session) {
      this.#session = session;
      this.#simulate();
    }
    this.notify(notice ?? (session && resultOf(session)));
    if (notice || !session) {
      for (const id of FIGURES) show(id, "–");
    } else if (now - this.#shownAt >= REFRESH_INTERVAL) {
      this.#showFigures(session, now);
      showScore(session);
    }
  }

  /** Shows a notice, or with none takes it away. */
  notify(notice: Notice | undefined): void {
    const box = element("notice", HTMLElement);
    if (notice && notice === this.#notice) return;
    this.#notice = notice;
    box.hidden = !notice;
    if (!notice) return;
    box.className = notice.kind;
    show("status", notice.title);
    show("advice", notice.advice);
    show("detail", notice.detail ?? "");
  }

  #simulate(): void {
    this.#session?.setConditions({ latency: this.#latency.valueAsNumber / 2000, loss: this.#loss.valueAsNumber / 100 });
    showSetting(this.#latency, `${this.#latency.value} ms`);
    showSetting(this.#loss, `${this.#loss.value}%`);
  }

  #showFigures(session: Arena, now: number): void {
    const stats = session.stats();
    show("transport", session.transport ? TRANSPORTS[session.transport] : "–");
    show("rtt", `${(stats.rtt * 1000).toFixed(0)} ms`);
    show("lost", `${(stats.loss * 100).toFixed(0)}%`);
    show("received", `${(Math.max(0, stats.bytesReceived - this.#received) / (now - this.#shownAt)).toFixed(1)} kB/s`);
    show("corrections", stats.corrections);
    show("records", countRecords(session));
    this.#received = stats.bytesReceived;
    this.#shownAt = now;
  }
}

function showSetting(slider: HTMLInputElement, text: string): void {
  slider.setAttribute("aria-valuetext", text);
  show(`${slider.id}-value`, text);
}

function showScore(session: Arena): void {
  const match = session.table("Match").singleton();
  show("red", match?.scores[0] ?? 0);
  show("blue", match?.scores[1] ?? 0);
  const ammo = [...session.table("Player")].find(({ owner }) => owner === session.clientIndex)?.row.ammo ?? 0;
  show("ammo", ammo);
  show("rail-ammo", ammo);
}

function countRecords(session: Arena): number {
  return (["Match", "Player", "Rocket", "Coin"] as const).flatMap((name) => [...session.table(name)]).length;
}

/** Returns a notice once the match is over and this page has the server's last state. */
function resultOf(session: Arena): Notice | undefined {
  const match = session.table("Match").singleton();
  if (!match?.over || match.tally !== tally(session)) return undefined;
  const advice = `This page holds the server's ${countRecords(session)} records.`;
  return { kind: "retry", title: "The match is over", advice };
}
