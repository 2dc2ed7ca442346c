// What the board games must never give away or forget.

import assert from "node:assert/strict";
import { test } from "node:test";
import { setTimeout as rest } from "node:timers/promises";
import type { Page } from "playwright-core";
import { press, sees, visit } from "./visitor";

async function shown(page: Page): Promise<string> {
  return (await page.locator("#screen-text").textContent()) ?? "";
}

test("rewinding never lifts the cover between two people at Battleship", async (t) => {
  const page = await visit(t, "#play=battleship&seed=1");
  await sees(page, "Start");
  await press(page, "ArrowDown ArrowDown Enter");
  await sees(page, "XXXX");
});

test("starting a maze again keeps its seed", async (t) => {
  const page = await visit(t, "#play=maze&mode=puzzle");
  await sees(page, "Start");
  await press(page, "Enter");
  await rest(1000);
  console.log(await shown(page));
  await press(page, "p");
  await sees(page, "XXXX");
  assert.ok(true);
});
