// The canvas, the pointer on it, and its text for screen readers.

import type { Arcade } from "../../generated/whole";
import { make } from "../dom";
import { Overlay } from "./overlay";
import type { Send } from "./player";
import { Surface } from "./surface";

const READING_INTERVAL_MS = 250;
/** In the display's own pixels. A larger canvas is enlarged by the browser. */
const LONGEST_SIDE = 4096;
const WHEEL_PIXELS_A_ROW = 50;
const POINTER_EVENTS = ["down", "move", "up", "cancel", "leave"] as const;
/** When more lines than this change at once, a reader is left to browse them. */
const MOST_LINES_ANNOUNCED = 4;

export class Screen {
  private readonly canvas = make("canvas", { width: "1280", height: "800", "aria-hidden": "true" });
  private readonly text = make("pre", {
    id: "screen-text",
    class: "unseen",
    role: "region",
    "aria-label": "Text on the screen",
  });
  private readonly news = make("p", { class: "unseen", role: "status" });
  private readonly overlay = new Overlay((across, down) => {
    for (const type of ["pointerdown", "pointerup"]) {
      this.send((arcade) => arcade.pointer(type, 0, across, down));
    }
  });
  readonly forReaders = [this.text, this.news, this.overlay.element];
  readonly element = make(
    "div",
    {
      class: "screen",
      tabindex: "0",
      role: "application",
      "aria-label": "Screen. Shift+Tab leaves it.",
      "aria-describedby": "screen-text",
    },
    this.canvas,
  );
  private attached: Arcade | undefined;
  private room = { width: 0, height: 0 };
  private scrolled = 0;
  /** The arcade that has drawn since its text was last read. */
  private unread: Arcade | undefined;

  constructor(private readonly send: Send) {
    new ResizeObserver(() => {
      send(() => (this.room = this.element.getBoundingClientRect()));
    }).observe(this.element);
    for (const type of POINTER_EVENTS) {
      this.canvas.addEventListener(`pointer${type}`, (event) => this.point(event));
    }
    this.canvas.addEventListener("wheel", (event) => this.scroll(event), { passive: false });
    // A finger that rests on a paddle is no wish to save the picture.
    this.canvas.addEventListener("contextmenu", (event) => {
      if ("pointerType" in event && event.pointerType === "touch") event.preventDefault();
    });
  }

  draw(arcade: Arcade, controls: string): void {
    const { width, height } = this.room;
    if (width === 0 || height === 0) return;
    if (arcade !== this.attached) arcade.attach(new Surface(this.canvas), new Surface());
    this.attached = arcade;
    const density = Math.min(devicePixelRatio, LONGEST_SIDE / Math.max(width, height));
    const [across, down] = [Math.round(width * density), Math.round(height * density)];
    if (!arcade.draw(across, down, density, controls)) return;
    if (!this.unread) setTimeout(() => this.read(), READING_INTERVAL_MS);
    this.unread = arcade;
  }

  private point(event: PointerEvent): void {
    const { type, pointerId, pointerType, button } = event;
    if (button > 0) return;
    if (type === "pointerdown") this.canvas.setPointerCapture(pointerId);
    const { x, y, width, height } = this.canvas.getBoundingClientRect();
    const finger = pointerType === "mouse" ? undefined : pointerId;
    const isOnButton = this.send((arcade) =>
      arcade.pointer(type, finger, (event.x - x) / width, (event.y - y) / height),
    );
    this.canvas.style.cursor = isOnButton ? "pointer" : "";
  }

  private scroll(event: WheelEvent): void {
    const isInPixels = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL;
    this.scrolled += event.deltaY / (isInPixels ? WHEEL_PIXELS_A_ROW : 1);
    const rows = Math.trunc(this.scrolled);
    this.scrolled -= rows;
    if (!event.ctrlKey && this.send((arcade) => arcade.scroll(rows))) event.preventDefault();
  }

  private read(): void {
    const arcade = this.unread;
    if (!arcade) return;
    this.unread = undefined;
    this.overlay.show(arcade.outline());
    const [before, now] = [this.text.textContent, arcade.text()];
    if (before === now) return;
    this.text.textContent = now;
    const known = new Set(words(before));
    const fresh = words(now).filter((line) => !known.has(line));
    if (fresh.length === 0) return;
    this.news.textContent =
      fresh.length <= MOST_LINES_ANNOUNCED ? fresh.join(". ") : arcade.title();
  }
}

/** The lines that say something, without the drawing around them. */
function words(text: string): string[] {
  const lines = text
    .split("\n")
    .map((line) => line.replace(/[\s\u2500-\u259f\u2800-\u28ff]+/g, " "));
  return lines.map((line) => line.trim()).filter((line) => /\w/.test(line));
}
