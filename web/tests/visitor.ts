// The built site on a loopback server, and Chromium to visit it.

import assert from "node:assert/strict";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { delimiter, extname, join } from "node:path";
import { after, type TestContext } from "node:test";
import { gzipSync } from "node:zlib";
import { type BrowserContextOptions, chromium, type Page } from "playwright-core";
import { SITE } from "./native";

/** The site must work from any folder of a host. */
const FOLDER = "/games/typein/";
const TYPES: Record<string, string> = {
  ".html": "text/html",
  ".css": "text/css",
  ".js": "text/javascript",
  ".svg": "image/svg+xml",
};
const PATIENCE_MS = Number(process.env.PATIENCE_MS ?? 30_000);
export const PHONE = {
  viewport: { width: 390, height: 844 },
  deviceScaleFactor: 2,
  hasTouch: true,
  isMobile: true,
};

export interface Host {
  base: string;
  /** By a file's name, what a new release does to it. */
  changes: Map<string, (text: string) => string>;
  close(): void;
}

export async function serve(): Promise<Host> {
  const changes: Host["changes"] = new Map();
  const server = createServer(({ url = "" }, response) => {
    // A plain text file can name no icon, so the browser asks for the host's own.
    if (url === "/favicon.ico") {
      response.writeHead(204).end();
      return;
    }
    const name =
      url === FOLDER ? "index.html" : readdirSync(SITE).find((file) => url === FOLDER + file);
    response.writeHead(name ? 200 : 404, {
      "Content-Type": TYPES[extname(name ?? "")] ?? "text/plain",
    });
    const content = name ? readFileSync(join(SITE, name)) : "";
    response.end(changes.get(name ?? "")?.(content.toString()) ?? content);
  });
  await new Promise<void>((resolve) => server.listen(0, "127.0.0.1", resolve));
  const base = `http://127.0.0.1:${(server.address() as AddressInfo).port}${FOLDER}`;
  return { base, changes, close: () => server.close().closeAllConnections() };
}

const folders = (process.env.PATH ?? "").split(delimiter);
const browser = await chromium.launch({
  executablePath:
    process.env.CHROMIUM ?? folders.map((folder) => join(folder, "chromium")).find(existsSync),
  args: [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-quic",
    "--disable-gpu",
  ],
});
const host = await serve();
export const BASE = host.base;
after(async () => {
  await browser.close();
  host.close();
});

/** Opens an address in a fresh profile. An error, or a request to another host, fails the test. */
export async function visit(
  test: TestContext,
  address: string,
  options: BrowserContextOptions = {},
): Promise<Page> {
  const url = new URL(address, BASE);
  const profile = await browser.newContext({ viewport: { width: 1280, height: 850 }, ...options });
  profile.setDefaultTimeout(PATIENCE_MS);
  const faults: string[] = [];
  profile.on("weberror", (fault) => faults.push(fault.error().message));
  profile.on("console", (message) => {
    if (message.type() === "error") faults.push(`${message.text()} at ${message.location().url}`);
  });
  profile.on("request", (request) => {
    const { protocol, origin } = new URL(request.url());
    if (protocol.startsWith("http") && origin !== url.origin) faults.push(`a request to ${origin}`);
  });
  test.after(async () => {
    await profile.close();
    assert.deepEqual(faults, []);
  });
  const page = await profile.newPage();
  await page.goto(url.href);
  await page.locator(".screen").waitFor();
  return page;
}

/** Waits for text on the screen, as a screen reader is given it. */
export async function sees(page: Page, text: string | RegExp): Promise<void> {
  const screen = page.locator("#screen-text");
  await screen
    .filter({ hasText: text })
    .waitFor({ state: "attached" })
    .catch(async () => {
      assert.fail(`no ${String(text)} in:\n${String(await screen.textContent())}`);
    });
}

export function listing(page: Page): Promise<string> {
  return page.getByRole("textbox", { name: "Listing" }).innerText();
}

/** What the page has asked for so far, as a host that uses gzip would send it. */
export async function downloadedKilobytes(page: Page): Promise<number> {
  const urls = await page.evaluate(() =>
    performance.getEntriesByType("resource").map(({ name }) => name),
  );
  const names = new Set(["index.html", ...urls.map((url) => url.slice(BASE.length))]);
  const sizes = [...names].map((name) => gzipSync(readFileSync(join(SITE, name))).length);
  return Math.ceil(sizes.reduce((sum, size) => sum + size) / 1000);
}

export async function press(page: Page, keys: string): Promise<void> {
  for (const key of keys.split(" ")) await page.keyboard.press(key, { delay: 40 });
}

export async function click(page: Page, name: string): Promise<void> {
  await page.getByRole("button", { name, exact: true }).click();
}

export async function until(what: string, holds: () => Promise<boolean>): Promise<void> {
  for (
    const start = Date.now();
    !(await holds());
    await new Promise((wake) => setTimeout(wake, 50))
  ) {
    assert.ok(Date.now() - start < PATIENCE_MS, `waited in vain until ${what}`);
  }
}
