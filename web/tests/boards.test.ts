// What the board games must never give away or forget.

import assert from "node:assert/strict";
import { test } from "node:test";
import { setTimeout as rest } from "node:timers/promises";
import type { Page } from "playwright-core";
import { press, sees, until, visit } from "./visitor";

async function shown(page: Page): Promise<string> {
  return (await page.locator("#screen-text").textContent()) ?? "";
}

test("rewinding never lifts the cover between two people at Battleship", async (t) => {
  const page = await visit(t, "#play=battleship&seed=1");
  await sees(page, "computer, normal");
  await press(page, "ArrowDown ArrowDown ArrowLeft ArrowLeft ArrowLeft");
  await sees(page, /Player 2 +‹ human/);
  await press(page, "Home Enter 1");
  await until("the first fleet is covered", async () => {
    if ((await shown(page)).includes("look away")) return true;
    await press(page, "r Enter");
    await rest(1200);
    return false;
  });
  await page.keyboard.down("PageUp");
  for (let look = 0; look < 10; look++)
    assert.match(await rest(200).then(() => shown(page)), /look away/);
});

test("starting a maze again brings the same maze", async (t) => {
  for (const mode of ["puzzle", "walk"]) {
    const page = await visit(t, `#play=maze&mode=${mode}`);
    const firstWalls = async (): Promise<string> => {
      const walls = async (): Promise<string> => (await shown(page)).replace(/[^╱╲]/g, "");
      await until(
        "the maze shows",
        async () => !(await shown(page)).includes("Start") && (await walls()).length >= 24,
      );
      return (await walls()).slice(0, 24);
    };
    await sees(page, "Start");
    await press(page, "Enter");
    const before = await firstWalls();
    await press(page, "p");
    await sees(page, "Start again");
    await press(page, "n");
    await until("it has started", async () => !(await shown(page)).includes("PAUSED"));
    assert.equal(await firstWalls(), before, mode);
  }
});
