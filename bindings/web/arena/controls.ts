// Turns the keyboard, the mouse and fingers into the schema's input.

import type { Vec2 } from "libnetcode";
import { element } from "./elements.js";
import { Button, offsetIn, Stick } from "./pointers.js";
import type { Input } from "./schema.js";

const KEYS = {
  left: ["KeyA", "ArrowLeft"],
  right: ["KeyD", "ArrowRight"],
  up: ["KeyW", "ArrowUp"],
  down: ["KeyS", "ArrowDown"],
  shoot: ["Space"],
};

export class Controls {
  /** The direction in which the player's gun points. */
  aim = 0;
  readonly #held = new Set<string>();
  /** The keys that have been pressed since the last frame, so that a tap between two frames still counts. */
  readonly #tapped = new Set<string>();
  readonly #world = new Button(element("world", HTMLElement));
  readonly #rail = new Button(element("rail", HTMLElement));
  readonly #moveStick = new Stick(element("move-stick", HTMLElement));
  readonly #aimStick = new Stick(element("aim-stick", HTMLElement));

  constructor() {
    addEventListener("keydown", (event) => this.#press(event));
    addEventListener("keyup", (event) => {
      // macOS reports no release of a key while Command is down.
      if (event.key === "Meta") this.#held.clear();
      this.#held.delete(event.code);
    });

    // After any of these, the release of what is held would go to something other than this page.
    addEventListener("blur", () => this.#releaseAll());
    document.addEventListener("visibilitychange", () => this.#releaseAll());
    addEventListener("contextmenu", (event) => {
      if (!event.defaultPrevented) this.#releaseAll();
    });

    // The player is in the middle of the canvas.
    const canvas = element("world", HTMLElement);
    this.#world.onMove = (offset) => this.#aimAlong(offset);
    addEventListener("pointermove", (event) => {
      if (event.pointerType === "mouse") this.#aimAlong(offsetIn(canvas, event));
    });

    // A slider or a fold that kept the focus after a click would take the arrows or Space from the game.
    addEventListener("click", (event) => {
      if (event.detail > 0 && document.activeElement instanceof HTMLElement) document.activeElement.blur();
    });

    showSticks(matchMedia("(pointer: coarse)").matches);
    addEventListener("pointerdown", (event) => {
      if (event.pointerType !== "mouse") showSticks(true);
    });
  }

  read(): Input {
    const isDown = (codes: string[]) => codes.some((code) => this.#held.has(code) || this.#tapped.has(code));
    const x = Number(isDown(KEYS.right)) - Number(isDown(KEYS.left));
    const y = Number(isDown(KEYS.down)) - Number(isDown(KEYS.up));
    const length = Math.hypot(x, y) || 1;
    if (this.#aimStick.push) this.#aimAlong(this.#aimStick.push);
    const input = {
      move: this.#moveStick.push ?? { x: x / length, y: y / length },
      aim: this.aim,
      shoot: this.#rail.read() || isDown(KEYS.shoot),
      launch: this.#world.read() || this.#aimStick.push !== undefined,
    };
    this.#tapped.clear();
    return input;
  }

  #press(event: KeyboardEvent): void {
    const isShortcut = event.ctrlKey || event.metaKey || event.altKey;
    if (isShortcut || isForFocusedControl(event) || !Object.values(KEYS).flat().includes(event.code)) return;
    event.preventDefault();
    this.#held.add(event.code);
    this.#tapped.add(event.code);
    showSticks(false);
  }

  #aimAlong({ x, y }: Vec2): void {
    this.aim = Math.atan2(y, x);
  }

  #releaseAll(): void {
    this.#held.clear();
    this.#tapped.clear();
    for (const button of [this.#world, this.#rail, this.#moveStick, this.#aimStick]) button.release();
  }
}

function isForFocusedControl({ target, code }: KeyboardEvent): boolean {
  if (!(target instanceof Element)) return false;
  return target.matches("input") ? code.startsWith("Arrow") : target.matches("summary") && code === "Space";
}

/** Shows the controls for fingers, or else the help for the keyboard. */
function showSticks(isShown: boolean): void {
  element("sticks", HTMLElement).hidden = !isShown;
  element("keys", HTMLElement).hidden = isShown;
}
