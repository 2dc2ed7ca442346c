// Buttons for what a PC keyboard cannot type: a machine's graphics and control characters.

import { palette } from "../../generated/whole";
import { button, find, glyphPicture, keepFocus, toggle } from "../dom";

interface Entry {
  /** As a listing spells it. */
  text: string;
  /** Eight rows of eight pixels, the high bit leftmost. */
  glyph: number[] | null;
}

export class Palette {
  private readonly element = find("palette", HTMLElement);
  private machine = "";

  constructor(private readonly insert: (text: string) => void) {
    toggle(find("symbols", HTMLElement), false, (on) => (this.element.hidden = !on));
    // The listing keeps its cursor while a symbol is clicked.
    keepFocus(this.element);
    this.element.addEventListener("keydown", (event) => this.moveFocus(event));
  }

  setMachine(machine: string): void {
    if (machine === this.machine) return;
    this.machine = machine;
    const symbols = JSON.parse(palette(machine)) as Entry[];
    const key = ({ text, glyph }: Entry, index: number): HTMLElement => {
      const made = button(glyph ? glyphPicture(glyph) : text, () => this.insert(text));
      return Object.assign(made, { title: text, ariaLabel: text, tabIndex: index === 0 ? 0 : -1 });
    };
    this.element.replaceChildren(...symbols.map(key));
  }

  /** The palette is one stop for Tab; the arrows move within it. */
  private moveFocus(event: KeyboardEvent): void {
    if (!event.key.startsWith("Arrow") || !(event.target instanceof HTMLElement)) return;
    const isForward = event.key === "ArrowRight" || event.key === "ArrowDown";
    const next = isForward ? event.target.nextElementSibling : event.target.previousElementSibling;
    if (!(next instanceof HTMLElement)) return;
    event.preventDefault();
    [event.target.tabIndex, next.tabIndex] = [-1, 0];
    next.focus();
  }
}
