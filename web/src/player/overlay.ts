// The scene's buttons as unseen elements in their places, for a screen reader to find and press.

import { keepFocus, make } from "../dom";

type Place = [left: number, top: number, width: number, height: number];

/** As `Arcade.outline` describes it, in shares of the canvas's width and height. */
interface Outline {
  buttons: [string, Place][];
  pads: [number, Place][];
  smallest: number | null;
}

export class Overlay {
  readonly element = make("div", { class: "overlay" });
  private shown = "";

  constructor(private readonly tap: (across: number, down: number) => void) {
    keepFocus(this.element);
  }

  show(json: string): void {
    if (json === this.shown) return;
    this.shown = json;
    const { buttons, pads, smallest } = JSON.parse(json) as Outline;
    this.element.dataset.smallestText = String(smallest ?? 1);
    // A button that is still there keeps its element, and with it a reader's place.
    const before = new Map([...this.element.children].map((child) => [child.ariaLabel, child]));
    const element = (tag: "button" | "div", label: string, place: Place): HTMLElement => {
      const kept = before.get(label);
      before.delete(label);
      const made = kept instanceof HTMLElement ? kept : make(tag, { tabindex: "-1" });
      const [left, top, width, height] = place.map((share) => `${share * 100}%`);
      Object.assign(made.style, { left, top, width, height });
      made.ariaLabel = label;
      made.onclick = () => this.tap(place[0] + place[2] / 2, place[1] + place[3] / 2);
      return made;
    };
    const wanted = [
      ...pads.map(([player, place]) => element("div", `Player ${player} steers here`, place)),
      ...buttons.map(([label, place]) => element("button", label, place)),
    ];
    for (const child of [...this.element.children]) {
      if (!wanted.some((kept) => kept === child)) child.remove();
    }
    this.element.append(...wanted.filter((made) => !made.isConnected));
  }
}
