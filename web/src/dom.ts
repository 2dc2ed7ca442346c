// Finding and making elements. Strings only ever become text nodes.

export function find<T extends HTMLElement>(id: string, kind: new () => T): T {
  const found = document.getElementById(id);
  if (!(found instanceof kind)) throw new Error(`the page has no #${id}`);
  return found;
}

export function make<K extends keyof HTMLElementTagNameMap>(
  tag: K,
  attributes: Record<string, string> = {},
  ...children: (Node | string)[]
): HTMLElementTagNameMap[K] {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

export function button(label: Node | string, act: () => unknown): HTMLButtonElement {
  const made = make("button", { type: "button" }, label);
  made.addEventListener("click", () => attempt(act));
  return made;
}

export function onClick(id: string, act: () => unknown): void {
  find(id, HTMLElement).addEventListener("click", () => attempt(act));
}

/** Makes a button one that stays down, and tells `apply` how it stands, now and at each change. */
export function toggle(
  element: HTMLElement,
  on: boolean,
  apply: (on: boolean) => void,
): HTMLElement {
  const set = (now: boolean): void => {
    on = now;
    element.setAttribute("aria-pressed", String(on));
    apply(on);
  };
  element.addEventListener("click", () => set(!on));
  set(on);
  return element;
}

/** Does something that may fail, and tells the user if it does. */
export function attempt(act: () => unknown): void {
  new Promise((resolve) => resolve(act())).catch(complain);
}

export function sentence(error: unknown): string {
  const cause = error instanceof Error ? error.message : String(error);
  return `${cause.charAt(0).toUpperCase()}${cause.slice(1)}`.replace(/\.?$/, ".");
}

export function complain(error: unknown): void {
  tell(sentence(error));
  find("message", HTMLElement).className = "fault";
}

export function tell(news: string): void {
  closeDialogs();
  const message = find("message", HTMLElement);
  Object.assign(message, { hidden: false, className: "" });
  message.replaceChildren(make("span", {}, news), button("Dismiss", dismiss));
}

export function dismiss(): void {
  find("message", HTMLElement).hidden = true;
}

export function closeDialogs(): void {
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
}

/** A click on it then leaves the focus where it is. */
export function keepFocus(control: Element): void {
  control.addEventListener("mousedown", (event) => event.preventDefault());
}

export function download(name: string, content: Uint8Array | string): void {
  const part = typeof content === "string" ? content : content.slice();
  const href = URL.createObjectURL(new Blob([part], { type: "application/octet-stream" }));
  make("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Of eight rows of eight pixels, the high bit leftmost. */
export function glyphPicture(glyph: number[]): HTMLElement {
  const canvas = make("canvas", { width: "8", height: "8" });
  const image = new ImageData(8, 8);
  for (let at = 0; at < 64; at++) {
    const isInk = ((glyph[at >> 3] ?? 0) << (at & 7)) & 0x80;
    image.data.set(isInk ? [238, 240, 255, 255] : [0, 0, 0, 255], at * 4);
  }
  canvas.getContext("2d")?.putImageData(image, 0, 0);
  return canvas;
}
