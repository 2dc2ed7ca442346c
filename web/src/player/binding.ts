// Which buttons and axes of a gamepad do what, and the dialog that asks for those of an odd one.

import { button, make } from "../dom";
import { recall, remember } from "../preferences";
import { DIRECTIONS, FIRE } from "./pads";

/** These two are no part of a seat. */
export const [START, BACK] = [32, 64];
const PUSHED = 0.45;
/** A hat is one axis, with a value for each way; a diagonal lies this near to its two neighbours. */
const HAT_STEP = 0.3;
const { up, down, left, right } = DIRECTIONS;

type Control = { button: number } | { axis: number; rest: number; pushed: number };
export type Binding = [bit: number, control: Control][];

const pressing = (bit: number, ...buttons: number[]): Binding =>
  buttons.map((button) => [bit, { button }]);
const STICK: Binding = [
  [up, { axis: 1, rest: 0, pushed: -1 }],
  [down, { axis: 1, rest: 0, pushed: 1 }],
  [left, { axis: 0, rest: 0, pushed: -1 }],
  [right, { axis: 0, rest: 0, pushed: 1 }],
];
const STANDARD: Binding = [
  ...STICK,
  ...pressing(FIRE, 0, 2, 3),
  ...pressing(BACK, 1),
  ...pressing(START, 8, 9),
  ...[up, down, left, right].flatMap((bit, index) => pressing(bit, 12 + index)),
];
const ASKED = { up, down, left, right, Fire: FIRE, Back: BACK, Menu: START };

export function bindingOf({ id, mapping }: Gamepad): Binding {
  const own = mapping === "standard" ? undefined : recall(`pad ${id}`);
  return Array.isArray(own) ? (own as Binding) : STANDARD;
}

export function holding({ axes, buttons }: Gamepad, binding: Binding): number {
  const isHeld = (control: Control): boolean => {
    if ("button" in control) return buttons[control.button]?.pressed ?? false;
    const { axis, rest, pushed } = control;
    const now = axes[axis] ?? rest;
    const isHat = Math.abs(rest) > 1;
    return isHat
      ? Math.abs(now - pushed) < HAT_STEP && Math.abs(now) <= 1
      : (now - rest) * Math.sign(pushed - rest) > PUSHED;
  };
  return binding.reduce((bits, [bit, control]) => (isHeld(control) ? bits | bit : bits), 0);
}

/** What is away from where it rests. */
export function moved({ axes, buttons }: Gamepad, rests: readonly number[]): Control | undefined {
  const button = buttons.findIndex(({ pressed }) => pressed);
  if (button >= 0) return { button };
  const axis = axes.findIndex((now, index) => Math.abs(now - (rests[index] ?? 0)) > PUSHED);
  return axis < 0 ? undefined : { axis, rest: rests[axis] ?? 0, pushed: axes[axis] ?? 0 };
}

/** Asks for each control in turn, and remembers them. `read` gives the pad as it is now. */
export async function askForBinding(read: () => Gamepad | null): Promise<Binding | undefined> {
  const prompt = make("p", { role: "status" });
  const dialog = make("dialog", { "aria-label": "Gamepad" }, make("h2", {}, "Gamepad"), prompt);
  let isSkipped = false;
  const skip = button("It has none", () => (isSkipped = true));
  const cancel = button("Cancel", () => dialog.close());
  dialog.append(make("div", { class: "bar" }, skip, cancel));
  document.body.append(dialog);
  dialog.showModal();
  const { id = "", axes: rests = [] } = read() ?? {};
  const next = async (isPushed: boolean): Promise<Control | undefined> => {
    for (let pad = read(); pad && dialog.open && !isSkipped; pad = read()) {
      const control = moved(pad, rests);
      if (Boolean(control) === isPushed) return control;
      await new Promise(requestAnimationFrame);
    }
    return undefined;
  };
  const binding: Binding = [];
  for (const [name, bit] of Object.entries(ASKED)) {
    prompt.textContent = `Press ${name}.`;
    const control = await next(true);
    if (control) binding.push([bit, control]);
    isSkipped = false;
    await next(false);
  }
  const isWhole = dialog.open && read() !== null;
  dialog.remove();
  if (isWhole) remember(`pad ${id}`, binding);
  return isWhole ? binding : undefined;
}
