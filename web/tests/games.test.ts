// Each game played to its end on a phone, by touch alone.

import assert from "node:assert/strict";
import { test } from "node:test";
import { Glass } from "./glass";
import { sees, until } from "./visitor";

const HURRY = 6;
const LONGEST_MATCH_MS = 180_000;
const WIDE = { viewport: { width: 844, height: 390 } };

for (const [game, shape] of [
  ["squash", {}],
  ["pong", WIDE],
] as const) {
  test(`a match of ${game} is played with a finger`, async (t) => {
    const glass = await Glass.open(t, `#play=${game}&seed=1&speed=fast`, shape);
    await glass.tap("Player 2: computer, easy", "Player 2: computer, normal", "Start");
    await glass.pad(1).waitFor();
    await glass.checkSizes();
    await glass.hurry(HURRY);
    await glass.fingers.hold([glass.pad(1)], () =>
      glass.button("Play again").waitFor({ timeout: LONGEST_MATCH_MS }),
    );
    await sees(glass.page, /wins/i);
    await glass.tap("Play again");
    await glass.pad(1).waitFor();
  });
}

test("a game of Battleship is played by aiming and firing", async (t) => {
  const glass = await Glass.open(t, "#play=battleship&seed=1");
  await glass.tap("Start", "New Game", "Random", "Start battle");
  await glass.hurry(HURRY);
  const [aiming, over] = [glass.button(/^Fire at/), glass.button("Rematch")];
  let fire = null;
  for (const square of [..."12345678"].flatMap((row) => [..."ABCDEFGH"].map((it) => it + row))) {
    await until("it is our turn, or the end", async () => {
      if (await over.isVisible()) return true;
      if (await glass.button(square).isVisible()) await glass.tap(square);
      return glass.button(`Fire at ${square}`).isVisible();
    });
    if (await over.isVisible()) break;
    fire = await aiming.boundingBox();
    await glass.tap(`Fire at ${square}`);
  }
  await over.waitFor();
  await glass.checkSizes();
  assert.ok(fire);
  await glass.page.touchscreen.tap(fire.x + fire.width / 2, fire.y + fire.height / 2);
  await glass.tap("Review", "Back", "Rematch");
});

test("a level of the maze's puzzle is solved by touch", async (t) => {
  const glass = await Glass.open(t, "#play=maze&mode=puzzle");
  await glass.tap("Start");
  const cells = glass.page.locator(".overlay").getByRole("button", { name: /^Column/ });
  await cells.first().waitFor();
  const names = await cells.evaluateAll((all) => all.map((cell) => cell.ariaLabel ?? ""));
  const [next, undo] = [glass.button("Next level"), glass.button("Undo")];
  // The first level takes one flip.
  for (const name of names) {
    await glass.tap(name);
    await next.or(undo).first().waitFor();
    if (await next.isVisible()) break;
    await glass.tap("Undo");
    await undo.waitFor({ state: "detached" });
  }
  await glass.tap("Next level");
  await sees(glass.page, /level 2/i);
});
