// Fingers that stay on the glass as long as real ones do.

import assert from "node:assert/strict";
import { setTimeout as rest } from "node:timers/promises";
import type { CDPSession, Locator, Page } from "playwright-core";

const TAP_MS = 70;

export class Fingers {
  static async on(page: Page): Promise<Fingers> {
    return new Fingers(page, await page.context().newCDPSession(page));
  }

  private constructor(
    private readonly page: Page,
    private readonly device: CDPSession,
  ) {}

  /** A button of the machine's keyboard, by its label. */
  key(name: string): Locator {
    return this.page.locator(".keypad").getByRole("button", { name, exact: true }).first();
  }

  way(name: string, seat = 1): Locator {
    const part = name === "fire" ? ".trigger" : ".dpad";
    const whole = this.page.locator(`${part}[data-seat="${seat}"]`);
    return name === "fire" ? whole : whole.locator(`.arrow.${name}`);
  }

  /** Puts a finger on each, while `meanwhile` is done. */
  async hold(targets: Locator[], meanwhile: () => Promise<unknown>): Promise<void> {
    const centre = async (target: Locator, id: number): Promise<Point> => {
      const box = await target.boundingBox();
      assert.ok(box);
      return { x: box.x + box.width / 2, y: box.y + box.height / 2, id };
    };
    const touchPoints = await Promise.all(targets.map(centre));
    await this.device.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints });
    await meanwhile();
    await this.device.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  }

  async tap(...targets: Locator[]): Promise<void> {
    await this.hold(targets, () => rest(TAP_MS));
    await rest(TAP_MS);
  }

  /** Takes labels with spaces between them. */
  async type(labels: string): Promise<void> {
    for (const label of labels.split(" ")) await this.tap(this.key(label));
  }
}

interface Point {
  x: number;
  y: number;
  id: number;
}
