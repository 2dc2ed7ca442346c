// Keyboards of other lands and makers, pasted text, and gamepads.

import assert from "node:assert/strict";
import { test } from "node:test";
import type { Page } from "playwright-core";
import { link } from "./native";
import { BASE, click, PHONE, press, sees, until, visit } from "./visitor";

const MAC = { userAgent: "Mozilla/5.0 (Macintosh; Intel Mac OS X 10_15_7)" };
const WATCHER =
  '10 PRINT "{home}KEY"PEEK(197)"STICKS"PEEK(56320) AND 31;PEEK(56321) AND 31"  ":GOTO 10';

type Stroke = Pick<KeyboardEventInit, "key" | "code" | "altKey" | "ctrlKey">;

/** Returns whether the page took it. */
function send(page: Page, type: string, init: Stroke): Promise<boolean> {
  return page.evaluate(
    ([type, init]) => {
      const event = new KeyboardEvent(type, { ...init, bubbles: true, cancelable: true });
      return !document.activeElement?.dispatchEvent(event);
    },
    [type, init] as const,
  );
}

async function stroke(page: Page, init: Stroke): Promise<boolean> {
  const isTaken = await send(page, "keydown", init);
  await send(page, "keyup", init);
  return isTaken;
}

interface Pad {
  axes?: number[];
  button?: number;
  mapping?: string;
}

async function plugIn(page: Page, ...pads: Pad[]): Promise<void> {
  await page.evaluate(async (pads) => {
    const gamepads = pads.map(({ axes = [0, 0], button, mapping = "standard" }, index) => {
      const buttons = Array.from({ length: 16 }, (_, at) => ({ pressed: at === button }));
      return { index, id: `pad ${index}`, mapping, axes, buttons };
    });
    Object.assign(navigator, { getGamepads: () => gamepads });
    dispatchEvent(new Event("gamepadconnected"));
    for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame);
  }, pads);
}

test("a dead key types its mark, whether the system composes it or not", async (t) => {
  const page = await visit(t, "#basic=c64");
  await sees(page, "READY.");
  const device = await page.context().newCDPSession(page);
  await page.keyboard.type("print ");
  await stroke(page, { key: "Dead", code: "Quote" });
  await device.send("Input.imeSetComposition", { text: "¨", selectionStart: 1, selectionEnd: 1 });
  await page.keyboard.insertText('"');
  await page.keyboard.type("hi");
  await stroke(page, { key: "Dead", code: "Quote" });
  assert.ok(!(await stroke(page, { key: " ", code: "Space" })));
  await page.keyboard.insertText('"');
  await page.keyboard.type(";6*7\n");
  await sees(page, "HI 42");
});

test("on a Mac, Option types characters, and Cmd leaves no key stuck", async (t) => {
  const page = await visit(t, "#basic=c64", MAC);
  await sees(page, "READY.");
  await send(page, "keydown", { key: "Alt", code: "AltLeft", altKey: true });
  await stroke(page, { key: "@", code: "KeyL", altKey: true });
  await stroke(page, { key: "å", code: "KeyA", altKey: true });
  await send(page, "keyup", { key: "Alt", code: "AltLeft" });
  await sees(page, "@┌");

  const watching = await visit(t, link(BASE, "watch.bas", WATCHER), MAC);
  await sees(watching, "KEY 64");
  await send(watching, "keydown", { key: "a", code: "KeyA" });
  await sees(watching, "KEY 10");
  await stroke(watching, { key: "Meta", code: "MetaLeft" });
  await sees(watching, "KEY 64");
});

test("reloading, going back and finding stay the browser's", async (t) => {
  const page = await visit(t, link(BASE, "watch.bas", WATCHER));
  await sees(page, "KEY 64");
  for (const init of [
    { key: "F5", code: "F5" },
    { key: "ArrowLeft", code: "ArrowLeft", altKey: true },
    { key: "f", code: "KeyF", ctrlKey: true },
  ])
    assert.ok(!(await stroke(page, init)), init.key);
  assert.ok(await send(page, "keydown", { key: "F5", code: "F5", altKey: true }));
  await sees(page, "KEY 6 ");
});

test("the gamepad that is used first is the first player's", async (t) => {
  const page = await visit(t, link(BASE, "watch.bas", WATCHER));
  await sees(page, "STICKS 31  31");
  await plugIn(page, {}, {}, {});
  await plugIn(page, {}, {}, { button: 0 });
  await sees(page, "STICKS 15  31");
  await plugIn(page, { axes: [1, 0] }, {}, {});
  await sees(page, "STICKS 31  23");
});

test("a gamepad of an unknown layout is bound, and stays so", async (t) => {
  const page = await visit(t, link(BASE, "watch.bas", WATCHER));
  const REST = 9 / 7;
  const hold = (hat: number, button?: number): Promise<void> =>
    plugIn(page, { mapping: "", axes: [0, 0, hat], ...(button && { button }) });
  await sees(page, "STICKS 31  31");
  await hold(REST);
  await hold(REST, 5);
  await hold(REST);
  await click(page, "Set up the gamepad");
  for (const [name, hat, button] of [
    ["up", -1],
    ["down", 1 / 7],
    ["left", 5 / 7],
    ["right", -3 / 7],
    ["Fire", REST, 5],
  ] as const) {
    await page.getByText(`Press ${name}.`).waitFor();
    await hold(hat, button);
    await hold(REST);
  }
  await click(page, "It has none");
  await page.getByText("Press Menu.").waitFor();
  await click(page, "It has none");
  await page.getByRole("dialog").waitFor({ state: "detached" });

  await page.reload();
  await sees(page, "STICKS 31  31");
  await hold(REST);
  await hold(3 / 7, 5);
  await sees(page, "STICKS 9 ");
});

test("a gamepad alone starts the sound, and the mute is remembered", async (t) => {
  const page = await visit(t, "#play=squash");
  await page.evaluate(() => {
    window.AudioContext = class extends AudioContext {
      constructor(options?: AudioContextOptions) {
        super(options);
        document.body.dataset.sound = "started";
      }
    };
  });
  await plugIn(page, { button: 0 });
  await page.locator("body[data-sound]").waitFor();

  await click(page, "Sound");
  await page.reload();
  const isMuted = async (): Promise<boolean> =>
    (await page.locator("#sound").getAttribute("aria-pressed")) === "false";
  await until("it is still muted", isMuted);
});

function paste(page: Page, text: string): Promise<boolean> {
  return page.evaluate((text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", text);
    return document.dispatchEvent(new ClipboardEvent("paste", { clipboardData }));
  }, text);
}

test("a pasted listing may have curly quotes and escapes, and typing may run ahead", async (t) => {
  const page = await visit(t, "#basic=c64");
  await sees(page, "READY.");
  await paste(page, "10 PRINT “{clr}PAS”;“TED”:FOR I=1 TO 900:NEXT\r\n");
  await sees(page, "TO 900");
  await page.keyboard.type("run\nprint 1100+22\n", { delay: 15 });
  await sees(page, /^\s*PASTED[^]* 1122/);
});

test("the lesson takes a paste, and a phone's own keyboard", async (t) => {
  const page = await visit(t, "#play=maze&mode=lesson&step=3", PHONE);
  await sees(page, "3/");
  await press(page, "e");
  await page.getByRole("button", { name: "Keyboard" }).tap();
  assert.equal(await page.locator("textarea:focus").getAttribute("inputmode"), "email");
  await page.keyboard.insertText("rem ty");
  await paste(page, "ped “in”");
  await sees(page, /REM TYPED "IN"/);
});
