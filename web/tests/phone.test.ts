// The site under fingers alone.

import assert from "node:assert/strict";
import { test } from "node:test";
import type { Page } from "playwright-core";
import { PHONE, sees, visit } from "./visitor";

async function tap(page: Page, ...names: string[]): Promise<void> {
  for (const name of names) await page.getByRole("button", { name, exact: true }).tap();
}

test("the rows of every menu are buttons, and so are the hinted keys", async (t) => {
  const page = await visit(t, "", PHONE);
  await tap(page, "Battleship", "Speed: normal ›");
  await sees(page, "‹ fast ›");
  await tap(page, "Start", "Enter", "random", "Enter");
  await sees(page, "Your shot");
  await page.locator(".pad.one .fire").tap();
  await sees(page, "Shot 1 at");
});

test("a player on a phone is given the computer to play against", async (t) => {
  const page = await visit(t, "", PHONE);
  await tap(page, "Squash");
  await sees(page, /Player 2.*easy/);
});

test("the lesson's inspector opens with no keyboard", async (t) => {
  const page = await visit(t, "#play=maze&mode=lesson&step=3", PHONE);
  await tap(page, "inspect");
  await sees(page, /address/i);
  await page.getByRole("button", { name: "colour" }).waitFor();
});

test("nothing is wider or taller than a phone, either way up", async (t) => {
  for (const viewport of [
    { width: 360, height: 640 },
    { width: 740, height: 340 },
  ]) {
    for (const address of ["", "#editor"]) {
      const page = await visit(t, address, { ...PHONE, viewport });
      await page.locator(address ? "#verdict:not(:empty)" : ".choices:not(:empty)").waitFor();
      const size = await page.evaluate(() => {
        const { scrollWidth: width, scrollHeight: height } = document.documentElement;
        return { width, height };
      });
      assert.deepEqual(size, viewport);
      await page.close();
    }
  }
});
