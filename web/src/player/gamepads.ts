// Gamepads. The first two that are used take the seats, so that an idle one keeps nobody out.

import { button, find, keepFocus } from "../dom";
import { askForBinding, BACK, type Binding, bindingOf, holding, moved, START } from "./binding";
import type { Keyboard } from "./keyboard";
import type { Send } from "./player";
import { WAKES_SOUND } from "./sound";

interface Known {
  binding: Binding;
  /** Its axes as they were first seen: a pedal or a throttle does not rest in the middle. */
  rests: readonly number[];
  held: number;
}

export class Gamepads {
  /** By the browser's index. */
  private readonly known = new Map<number, Known>();
  private readonly seats: (number | undefined)[] = [undefined, undefined];
  private readonly setUp = button("Set up the gamepad", () => this.bind());
  /** The last to be used of those whose layout the browser does not know. */
  private odd: number | undefined;
  private isBinding = false;
  /** Since the last key or touch. */
  wereUsedLast = false;

  constructor(
    private readonly keyboard: Keyboard,
    private readonly send: Send,
  ) {
    keepFocus(this.setUp);
    for (const type of ["keydown", "pointerdown"]) {
      addEventListener(type, () => (this.wereUsedLast = false), { capture: true });
    }
    addEventListener("gamepadconnected", () => send(() => undefined));
    addEventListener("gamepaddisconnected", ({ gamepad: { index } }) => {
      const seat = this.seats.indexOf(index);
      this.known.delete(index);
      if (index === this.odd) this.setUp.remove();
      if (seat < 0) return;
      this.seats[seat] = undefined;
      send((arcade) => {
        arcade.pad(seat, 0);
        arcade.lookAway();
      });
    });
  }

  /** A browser reports no changes, so they are looked for. Returns whether to go on looking. */
  poll(): boolean {
    const gamepads = connected().filter((gamepad) => gamepad !== null);
    if (!this.isBinding) for (const gamepad of gamepads) this.read(gamepad);
    return gamepads.length > 0;
  }

  private read(gamepad: Gamepad): void {
    const { index } = gamepad;
    const known = this.known.get(index) ?? {
      binding: bindingOf(gamepad),
      rests: gamepad.axes,
      held: 0,
    };
    this.known.set(index, known);
    if (!this.seats.includes(index)) {
      const free = this.seats.indexOf(undefined);
      if (free < 0 || !moved(gamepad, known.rests)) return;
      this.seats[free] = index;
      if (gamepad.mapping !== "standard") this.offerBinding(index);
    }
    const [before, held] = [known.held, holding(gamepad, known.binding)];
    known.held = held;
    this.wereUsedLast ||= held !== 0;
    if (held & ~before) dispatchEvent(new Event(WAKES_SOUND));
    if ((held ^ before) & ~(START | BACK))
      this.send((arcade) => arcade.pad(this.seats.indexOf(index), held));
    if (held & ~before & START) this.send((arcade) => arcade.menu());
    if (held & ~before & BACK) this.keyboard.tap("Escape");
  }

  private offerBinding(index: number): void {
    this.odd = index;
    find("tools", HTMLElement).prepend(this.setUp);
  }

  private async bind(): Promise<void> {
    const index = this.odd ?? 0;
    this.isBinding = true;
    const binding = await askForBinding(() => connected()[index] ?? null);
    this.isBinding = false;
    const known = this.known.get(index);
    if (known && binding) known.binding = binding;
  }
}

function connected(): (Gamepad | null)[] {
  try {
    return navigator.getGamepads();
  } catch {
    // Plain HTTP, or the page around an iframe, forbids them.
    return [];
  }
}
