// A stick and its Fire button, which follow a finger and show the keys that they press.

import { make } from "../dom";
import { DIRECTIONS, FIRE, leaning } from "./pads";

/** For up, down, left, right and Fire; `null` where it presses no key. */
export type StickLabels = (string | null)[];

/** As a share of the stick's radius. */
const DEAD_ZONE = 0.25;

/** Returns the stick, and its Fire button if that does anything. */
export function makeStick(
  labels: StickLabels,
  isJoystick: boolean,
  seat: number,
  report: (bits: number) => void,
): HTMLElement[] {
  const works = (index: number): boolean => isJoystick || Boolean(labels[index]);
  const ways = Object.entries(DIRECTIONS).flatMap(([name, bit], index) => {
    const key = /^[◀▲▼▶]$/.test(labels[index] ?? "") ? "" : (labels[index] ?? "");
    const element = make("span", { class: name }, make("i", { class: `arrow ${name}` }), key);
    return works(index) ? [{ element, bit }] : [];
  });
  const [goesAlong, goesAcross] = [works(0), works(2)];
  const shape = goesAlong && goesAcross ? "round" : goesAlong ? "along" : "across";
  const stick = make("div", { class: `dpad ${shape}` }, ...ways.map(({ element }) => element));
  const fire = make("div", { class: "trigger" }, "Fire");
  stick.dataset.seat = fire.dataset.seat = String(seat + 1);

  let held = 0;
  const hold = (bits: number): void => {
    if (bits === held) return;
    held = bits;
    for (const { element, bit } of [...ways, { element: fire, bit: FIRE }])
      element.classList.toggle("held", (held & bit) !== 0);
    report(held);
  };
  const lean = ([x, y]: [number, number]): number => {
    if (shape !== "round") return leaning(goesAcross ? x : 0, goesAlong ? y : 0, 0);
    // A program that reads keys mostly takes one at a time.
    const least = Math.max(Math.abs(x), Math.abs(y)) * (isJoystick ? 0.5 : 0.999);
    return leaning(x, y, Math.max(DEAD_ZONE, least));
  };
  follow(stick, (place) => hold((held & FIRE) | (place ? lean(place) : 0)));
  follow(fire, (place) => hold((held & ~FIRE) | (place ? FIRE : 0)));
  return works(4) ? [stick, fire] : [stick];
}

/** Tells where the newest finger is, from -1 to 1 across the element, and `null` when none is. */
function follow(element: HTMLElement, tell: (place: [number, number] | null) => void): void {
  const fingers = new Map<number, [number, number]>();
  const report = (): void => tell([...fingers.values()].at(-1) ?? null);
  const move = (event: PointerEvent): void => {
    const { x, y, width, height } = element.getBoundingClientRect();
    const place = (at: number, size: number): number => (at / size) * 2 - 1;
    fingers.set(event.pointerId, [place(event.x - x, width), place(event.y - y, height)]);
    report();
  };
  element.addEventListener("pointerdown", (event) => {
    element.setPointerCapture(event.pointerId);
    move(event);
    const lifted = new AbortController();
    const lift = ({ pointerId }: PointerEvent): void => {
      if (pointerId !== event.pointerId) return;
      lifted.abort();
      fingers.delete(pointerId);
      report();
    };
    // The element may be gone by then.
    for (const type of ["pointerup", "pointercancel"] as const)
      addEventListener(type, lift, lifted);
  });
  element.addEventListener("pointermove", (event) => fingers.has(event.pointerId) && move(event));
}
