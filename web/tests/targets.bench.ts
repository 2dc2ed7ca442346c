// The site's targets, measured in Chromium: `npm run bench`, after `cargo xtask web`.

import assert from "node:assert/strict";
import { test } from "node:test";
import { downloadedKilobytes, press, sees, visit } from "./visitor";

const SAMPLE_MS = 5000;

test("the download before the arcade is playable", async (t) => {
  const page = await visit(t, "", { serviceWorkers: "block" });
  await sees(page, "Battleship");
  const kilobytes = await downloadedKilobytes(page);
  await page.getByRole("link", { name: "Editor" }).click();
  await page.locator("#verdict:not(:empty)").waitFor();
  const more = (await downloadedKilobytes(page)) - kilobytes;
  t.diagnostic(`${kilobytes} KB (target 800); the machines and the editor add ${more} KB`);
  assert.ok(kilobytes <= 800);
});

test("the frames of a game of Pong", async (t) => {
  const page = await visit(t, "#play=pong", { serviceWorkers: "block" });
  await press(page, "Enter Space");
  const costs = await page.evaluate(async (sample) => {
    const request = requestAnimationFrame.bind(window);
    const taken: number[] = [];
    window.requestAnimationFrame = (frame) =>
      request((now) => {
        const start = performance.now();
        frame(now);
        taken.push(performance.now() - start);
      });
    await new Promise((wake) => setTimeout(wake, sample));
    return taken;
  }, SAMPLE_MS);
  const rate = (costs.length * 1000) / SAMPLE_MS;
  const median = costs.sort((a, b) => a - b)[costs.length >> 1] ?? NaN;
  t.diagnostic(
    `${rate.toFixed(0)} frames a second (target 60), a median of ${median.toFixed(1)} ms each`,
  );
  assert.ok(rate >= 59);
});
