// Follows a finger or the mouse from when it goes down on an element until it comes up, wherever that is.

import type { Vec2 } from "libnetcode";

/** The share of a stick's reach within which it counts as centred. */
const DEAD_ZONE = 0.2;

/** An element that one pointer at a time can hold down. */
export class Button {
  /** Is called as the pointer goes down and as it moves, with its place from the element's centre, in pixels. */
  onMove: (offset: Vec2) => void = () => undefined;
  onRelease: () => void = () => undefined;
  readonly #element: HTMLElement;
  #pointer: number | undefined;
  #wasTapped = false;

  constructor(element: HTMLElement) {
    this.#element = element;
    element.addEventListener("pointerdown", (event) => {
      if (event.button !== 0) return;
      element.setPointerCapture(event.pointerId);
      element.classList.add("held");
      this.#pointer = event.pointerId;
      this.#wasTapped = true;
      this.onMove(offsetIn(element, event));
    });
    element.addEventListener("pointermove", (event) => {
      if (event.pointerId === this.#pointer) this.onMove(offsetIn(element, event));
    });
    for (const type of ["pointerup", "pointercancel", "lostpointercapture"] as const) {
      element.addEventListener(type, (event) => {
        if (event.pointerId === this.#pointer) this.release();
      });
    }
    element.addEventListener("contextmenu", (event) => event.preventDefault()); // a long press would open it
  }

  /** Returns whether it is held, or has been since the last call, so that a tap between two frames still counts. */
  read(): boolean {
    const isDown = this.#pointer !== undefined || this.#wasTapped;
    this.#wasTapped = false;
    return isDown;
  }

  release(): void {
    this.#pointer = undefined;
    this.#element.classList.remove("held");
    this.onRelease();
  }
}

/** A thumb stick, whose knob the style sheet places by --x and --y. */
export class Stick extends Button {
  /** How far it is pushed, up to a length of 1, unless it is centred. */
  push: Vec2 | undefined;

  constructor(element: HTMLElement) {
    super(element);
    const place = (x: number, y: number) => {
      this.push = Math.hypot(x, y) > DEAD_ZONE ? { x, y } : undefined;
      element.style.setProperty("--x", String(x));
      element.style.setProperty("--y", String(y));
    };
    this.onMove = ({ x, y }) => {
      const reach = Math.max(element.clientWidth / 3, Math.hypot(x, y), 1);
      place(x / reach, y / reach);
    };
    this.onRelease = () => place(0, 0);
  }
}

export function offsetIn(element: HTMLElement, event: PointerEvent): Vec2 {
  const box = element.getBoundingClientRect();
  return { x: event.clientX - box.left - box.width / 2, y: event.clientY - box.top - box.height / 2 };
}
