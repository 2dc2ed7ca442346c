// Tapes, disks, zips and groups in the editor: nothing in them is lost, and nothing leaks.

import assert from "node:assert/strict";
import { randomBytes } from "node:crypto";
import { readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { test, type TestContext } from "node:test";
import { inflateSync } from "node:zlib";
import type { Page } from "playwright-core";
import { choose, download, downloadAs, drop, edit, labels, lists, retype } from "./editing";
import { ROOT, scratchFile, typein } from "./native";
import { BASE, click, sees, visit } from "./visitor";

const THREE = join(ROOT, "web/tests/files/three.d64");
const SAVER = join(ROOT, "web/tests/files/saver.d64");
const sample = (name: string): string => join(ROOT, "crates/machines/catalogue/tests/files", name);

async function opening(t: TestContext, ...paths: string[]): Promise<Page> {
  const page = await visit(t, "");
  await drop(page, ...paths);
  await page.locator("#verdict:not(:empty)").waitFor();
  return page;
}

/** The link, and all that can be unpacked from it. */
async function share(page: Page, isAlone = false): Promise<[link: string, plain: string]> {
  await click(page, "Share");
  if (isAlone) await page.getByLabel("Share only the listing").check();
  const link = await page.getByLabel("Link", { exact: true }).inputValue();
  const packed = Buffer.from(link.split("#program=1.")[1] ?? "", "base64url");
  return [link, inflateSync(packed).toString("latin1")];
}

async function command(page: Page, line: string): Promise<void> {
  await page.locator(".screen").click();
  await page.keyboard.type(`${line}\n`);
}

test("any program of a disk can be edited, and the rest stay as they were", async (t) => {
  const page = await opening(t, THREE);
  assert.deepEqual(readFileSync(await downloadAs(page, ".d64")), readFileSync(THREE));
  await click(page, "BETA");
  await edit(page, "BETA", "OTHER");
  await click(page, "Run");
  await sees(page, "OTHER");
  await click(page, "GAMMA");
  await page.reload();
  await lists(page, /GAMMA/);

  const disk = await downloadAs(page, ".d64");
  assert.equal(basename(disk), "three.d64");
  const listed = (file: string, name: string): string => typein("list", file, "--program", name);
  assert.equal(listed(disk, "BETA"), listed(THREE, "BETA").replace("BETA", "OTHER"));
  for (const name of ["ALPHA", "GAMMA"]) assert.equal(listed(disk, name), listed(THREE, name));
});

test("a format that cannot hold everything is refused, and one program goes alone", async (t) => {
  const page = await opening(t, THREE);
  await click(page, "File");
  await page.locator("#formats").getByRole("button", { name: ".prg" }).click();
  await page
    .getByRole("alert")
    .filter({ hasText: /would be lost.*BETA/ })
    .waitFor();
  await click(page, "File");
  const alone = await download(page, ".prg", page.locator("#alone"));
  assert.equal(basename(alone), "ALPHA.prg");
  assert.match(typein("list", alone), /ALPHA ONE/);
});

test("what a machine saves on a dropped disk is there after a reload, with the edits", async (t) => {
  const page = await opening(t, THREE);
  await edit(page, "ONE", "EDITED");
  await click(page, "Run");
  await sees(page, /ALPHA EDITED[^]*READY/);
  await command(page, '10 print "fresh"\nsave "delta",8');
  await page.getByRole("button", { name: "DELTA" }).waitFor();
  await page.reload();
  await lists(page, /ALPHA EDITED/);
  await click(page, "DELTA");
  await lists(page, /FRESH/);
  assert.deepEqual(await labels(page), ["three"]);
});

test("what a link's program saves on its disk is there when the link is opened again", async (t) => {
  const page = await visit(t, typein("share", SAVER, "--base", BASE));
  await sees(page, /SAVED[^]*READY/);
  await page.reload();
  await sees(page, /SAVED[^]*READY/);
  await command(
    page,
    'new\n1 open 1,8,15:input#1,e,m$:print m$:open 2,8,2,"scores":input#2,a:print a\nrun',
  );
  await sees(page, " 4711");
  assert.deepEqual(await labels(page), []);
});

test("files that are dropped together are all listed, edited and downloaded", async (t) => {
  const main = scratchFile("MAIN.txt", 'Disp "MAIN"\nprgmSUB\n');
  const page = await opening(t, main, scratchFile("SUB.txt", 'ClrHome\nDisp "OLD"\n'));
  await sees(page, "OLD");
  await page.getByLabel("Run always starts").check();
  await click(page, "SUB.txt");
  await retype(page, 'Disp "NEW"');
  await click(page, "Run");
  await sees(page, /MAIN[^]*NEW/);
  for (const format of [".zip", ".8xg"]) {
    const file = await downloadAs(page, format);
    assert.match(typein("run", file, "--headless", "--program", "MAIN"), /MAIN\s+NEW/);
  }
});

test("an edited loader runs in place of the old one, and the tape stays whole", async (t) => {
  const page = await opening(t, sample("chain.tap"));
  await edit(page, '"LOADER"', '"MENDED"');
  await click(page, "part2");
  await retype(page, '#! auto 10\n10 PRINT "PART";2');
  await click(page, "loader");
  await click(page, "Run");
  await sees(page, /MENDED[^]*PART2/);
  assert.doesNotMatch((await page.locator("#screen-text").textContent()) ?? "", /LOADER/);
});

test("a tape keeps its code when it is edited, and on the TS2068", async (t) => {
  const page = await opening(t, sample("two-blocks.tap"));
  await sees(page, /Answer \d+/);
  await page.locator("#machine").selectOption("ts2068");
  await edit(page, "Answer", "Result");
  await click(page, "Run");
  await sees(page, /Result \d+/);
  const [tape, before] = [await downloadAs(page, ".tap"), sample("two-blocks.tap")];
  assert.equal(readFileSync(tape).length, readFileSync(before).length);
  assert.deepEqual(readFileSync(tape).subarray(-28), readFileSync(before).subarray(-28));
});

test("a link holds nothing that was deleted, and the dialog lists what it holds", async (t) => {
  const quiz = await opening(t, sample("quiz.tap"));
  await edit(quiz, /^10 .*\n/, "");
  assert.doesNotMatch((await share(quiz))[1], /PARIS/);
  const html = await download(quiz, "Download one HTML file that plays it");
  const packed = /program=1\.([\w-]+)<\/script>/.exec(readFileSync(html, "utf8"))?.[1] ?? "";
  assert.doesNotMatch(inflateSync(Buffer.from(packed, "base64url")).toString("latin1"), /PARIS/);

  const page = await opening(t, THREE);
  await retype(page, '10 PRINT "NEW"');
  const held = page.locator("#share-contents li");
  const [link, plain] = await share(page);
  assert.doesNotMatch(plain, /ALPHA ONE/);
  assert.match((await held.allTextContents()).join(), /ALPHA.*BETA.*GAMMA/);
  await sees(await visit(t, link), "NEW");
  await click(page, "Close");
  assert.doesNotMatch((await share(page, true))[1], /BETA/);
  assert.equal(await held.count(), 1);
});

test("a program that is too large for a link says so, and nothing is copied", async (t) => {
  const noise = scratchFile("noise.seq", randomBytes(800_000));
  const page = await opening(t, scratchFile("big.bas", "10 POKE 53280,0"), noise);
  await click(page, "Share");
  await page.getByRole("alert").filter({ hasText: "too large for a link" }).waitFor();
  assert.ok(await page.getByRole("button", { name: "Copy link" }).isDisabled());
});

test("a file that is opened again is the same program, unless that was edited", async (t) => {
  const page = await opening(t, THREE);
  for (let time = 0; time < 3; time++) {
    await choose(page, "Lander");
    await drop(page, THREE);
    await lists(page, /ALPHA ONE/);
  }
  assert.deepEqual(await labels(page), ["three"]);
  await edit(page, "ONE", "TWO");
  await drop(page, THREE);
  await lists(page, /ALPHA ONE/);
  assert.deepEqual(await labels(page), ["three (2)", "three"]);
});
