// The address, Back, and the player in another site's frame.

import assert from "node:assert/strict";
import { test } from "node:test";
import type { Page } from "playwright-core";
import { link } from "./native";
import { BASE, click, press, sees, until, visit } from "./visitor";

function shows(page: Page, title: string): Promise<void> {
  return until(title, async () => (await page.title()) === `typein - ${title}`);
}

test("the address and Back follow the menu", async (t) => {
  const page = await visit(t, "");
  await sees(page, "GAMES");
  const menu = await page.title();
  for (const [title, fragment] of [
    ["Pong", "#play=pong"],
    ["Commodore 64", "#basic=c64"],
    ["Settings", "#page=Settings"],
  ] as const) {
    const entry = page.locator(".overlay").getByRole("button", { name: title, exact: true });
    await entry.dispatchEvent("click");
    await page.waitForURL(BASE + fragment);
    await page.goBack();
    await until("the menu is back", async () => (await page.title()) === menu);
    await page.goForward();
    await shows(page, title);
    await page.reload();
    await shows(page, title);
    await page.goBack();
    await until("the menu is back", async () => (await page.title()) === menu);
  }
  await press(page, "1");
  await page.waitForURL(/#play=squash$/);
  await press(page, "Escape");
  await page.waitForURL(/#$/);
});

test("in the frame that Share gives, Run again and screenshots work", async (t) => {
  const page = await visit(t, link(BASE, "sum.bas", '10 PRINT "SUM";6*7'), {
    serviceWorkers: "block",
  });
  await sees(page, "SUM 42");
  await click(page, "Share");
  const html = await page.getByLabel("HTML that embeds it").inputValue();
  assert.match(html, /sandbox=/);
  await page.route("**/blog", (route) => route.fulfill({ contentType: "text/html", body: html }));
  await page.goto(`${BASE}blog`);
  const frame = page.frameLocator("iframe");
  const screen = frame.locator("#screen-text");
  await screen.filter({ hasText: /SUM 42[^]*READY/ }).waitFor({ state: "attached" });
  await frame.locator(".screen").click();
  await page.keyboard.type("20 rem typed\n");
  await screen.filter({ hasText: "REM TYPED" }).waitFor({ state: "attached" });

  const [picture] = await Promise.all([page.waitForEvent("download"), press(page, "F12")]);
  assert.match(picture.suggestedFilename(), /\.png$/);
  page.on("dialog", (question) => void question.accept());
  await frame.getByRole("button", { name: "Run again" }).click();
  await screen.filter({ hasText: "SUM 42", hasNotText: "TYPED" }).waitFor({ state: "attached" });
});
