// What a person does in the editor.

import { readFileSync } from "node:fs";
import { basename, join } from "node:path";
import type { Locator, Page } from "playwright-core";
import { SCRATCH } from "./native";
import { BASE, click, listing, press, until } from "./visitor";

export async function retype(page: Page, text: string): Promise<Page> {
  await page.getByRole("textbox", { name: "Listing" }).click();
  await press(page, "Control+a Delete");
  await page.keyboard.insertText(text);
  return page;
}

export async function edit(page: Page, word: string | RegExp, instead: string): Promise<void> {
  await retype(page, (await listing(page)).replace(word, instead));
}

export function lists(page: Page, text: RegExp): Promise<void> {
  return until(`the listing has ${String(text)}`, async () => text.test(await listing(page)));
}

/** Returns the file's path. */
export async function download(page: Page, name: string, within?: Locator): Promise<string> {
  const button = (within ?? page).getByRole("button", { name, exact: true }).first();
  const [file] = await Promise.all([page.waitForEvent("download"), button.click()]);
  const path = join(SCRATCH, file.suggestedFilename());
  await file.saveAs(path);
  return path;
}

export async function downloadAs(page: Page, format: string): Promise<string> {
  await click(page, "File");
  return download(page, format);
}

export async function drop(page: Page, ...paths: string[]): Promise<void> {
  const dataTransfer = await page.evaluateHandle(
    (files) => {
      const transfer = new DataTransfer();
      for (const [name, text] of files) {
        const bytes = Uint8Array.from(text, (character) => character.charCodeAt(0));
        transfer.items.add(new File([bytes], name));
      }
      return transfer;
    },
    paths.map((path) => [basename(path), readFileSync(path, "latin1")] as const),
  );
  await page.dispatchEvent("#player", "drop", { dataTransfer });
}

export function labels(page: Page): Promise<string[]> {
  return page.locator("#library [label='Your programs'] option").allTextContents();
}

export async function choose(page: Page, label: string): Promise<void> {
  await page.locator("#library").selectOption({ label });
}

export async function secondTab(page: Page): Promise<Page> {
  const second = await page.context().newPage();
  await second.goto(`${BASE}#editor`);
  await second.locator("#verdict:not(:empty)").waitFor();
  return second;
}
