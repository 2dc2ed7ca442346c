// What a finger finds on the canvas, through the unseen buttons that lie over it.

import assert from "node:assert/strict";
import type { TestContext } from "node:test";
import { setTimeout as rest } from "node:timers/promises";
import type { BrowserContextOptions, Locator, Page } from "playwright-core";
import { Fingers } from "./fingers";
import { PHONE, visit } from "./visitor";

const [LEAST_TEXT, LEAST_TARGET, LEAST_SQUARE] = [14, 44, 32];
const LOOKS = 20;
const ROUNDING = 0.1;
const SQUARE = /^([A-J]\d+|Column \d+, row \d+)$/;

export class Glass {
  static async open(
    test: TestContext,
    address: string,
    options: BrowserContextOptions = {},
  ): Promise<Glass> {
    const page = await visit(test, address, { ...PHONE, deviceScaleFactor: 1, ...options });
    return new Glass(page, await Fingers.on(page));
  }

  private constructor(
    readonly page: Page,
    readonly fingers: Fingers,
  ) {}

  button(name: string | RegExp): Locator {
    return this.page.locator(".overlay").getByRole("button", { name, exact: true }).first();
  }

  async centre(name: string): Promise<[number, number]> {
    const box = await this.button(name).boundingBox();
    assert.ok(box);
    return [box.x + box.width / 2, box.y + box.height / 2];
  }

  pad(player: number): Locator {
    return this.page.getByLabel(`Player ${player} steers here`).last();
  }

  /** Taps each in turn, on a screen whose text and targets are large enough. */
  async tap(...names: (string | RegExp)[]): Promise<void> {
    for (const name of names) {
      await this.button(name).waitFor();
      await this.checkSizes();
      await this.fingers.tap(this.button(name));
    }
  }

  /** Words may grow from nothing as they come in, so they are given a moment. */
  async checkSizes(): Promise<void> {
    let found = await this.undersized();
    for (let look = 0; look < LOOKS && found.length > 0; look++) {
      found = await rest(250).then(() => this.undersized());
    }
    assert.deepEqual(found, []);
  }

  private async undersized(): Promise<(readonly [string, number])[]> {
    const { text, sides } = await this.page.locator(".overlay").evaluate((overlay) => ({
      text: Number(overlay.dataset.smallestText) * overlay.getBoundingClientRect().width,
      sides: [...overlay.children].map((target) => {
        const { width, height } = target.getBoundingClientRect();
        return [target.ariaLabel ?? "", Math.min(width, height)] as const;
      }),
    }));
    const least = (name: string): number => (SQUARE.test(name) ? LEAST_SQUARE : LEAST_TARGET);
    const targets = sides.filter(([name, side]) => side + ROUNDING < least(name));
    return text + ROUNDING < LEAST_TEXT ? [["text", text], ...targets] : targets;
  }

  /** From now on the page's frames are told that time runs so many times as fast. */
  async hurry(times: number): Promise<void> {
    await this.page.evaluate((times) => {
      const [request, start] = [requestAnimationFrame.bind(window), performance.now()];
      window.requestAnimationFrame = (frame) =>
        request((now) => frame(start + Math.max(now - start, 0) * times));
    }, times);
  }
}
