// The list of what a tape, a disk, a zip or a group holds.

import { button, find, make } from "../dom";

/** As `Work.entries` and `Work.contents` describe it. */
export interface Entry {
  file: string;
  name: string;
  kind: string;
  bytes: number;
}
interface EditorEntry extends Entry {
  hasListing: boolean;
  isShown: boolean;
  isEdited: boolean;
  starts: boolean;
}

export function describe({ file, name, kind, bytes }: Entry): string {
  return `${name}: ${kind}, ${bytes} bytes${file === name ? "" : `, in ${file}`}`;
}

export class Entries {
  private readonly element = find("entries", HTMLElement);
  private readonly list = make("div", { role: "group", "aria-label": "Files of this program" });
  private readonly pin = make("input", { type: "checkbox" });
  private readonly pinLabel = make("span");
  private shown = "";

  constructor(
    private readonly open: (index: number) => void,
    startHere: (isPinned: boolean) => void,
  ) {
    this.pin.addEventListener("change", () => startHere(this.pin.checked));
    this.element.append(this.list, make("label", {}, this.pin, this.pinLabel));
  }

  /** Whether there is more than the program that is shown. */
  get areSeveral(): boolean {
    return !this.element.hidden;
  }

  show(json: string): void {
    if (json === this.shown) return;
    this.shown = json;
    const entries = JSON.parse(json) as EditorEntry[];
    const hadFocus = this.list.contains(document.activeElement);
    this.element.hidden = entries.length < 2;
    this.list.replaceChildren(...entries.map((entry, index) => this.tab(entry, index)));
    if (hadFocus) this.list.querySelector<HTMLElement>("[aria-pressed=true]")?.focus();
    const start = entries.find(({ starts }) => starts);
    this.pin.checked = start !== undefined;
    this.pinLabel.textContent = `Run always starts ${start?.name ?? "this one"}`;
    this.pin.parentElement?.toggleAttribute(
      "hidden",
      entries.filter(({ hasListing }) => hasListing).length < 2,
    );
  }

  private tab(entry: EditorEntry, index: number): HTMLElement {
    const { name, kind, hasListing, isShown, isEdited } = entry;
    const made = hasListing
      ? button(name, () => this.open(index))
      : make("span", {}, name, make("small", {}, ` ${kind}`));
    made.title = describe(entry) + (isEdited ? " (edited)" : "");
    made.classList.toggle("edited", isEdited);
    if (hasListing) made.ariaPressed = String(isShown);
    return made;
  }
}
