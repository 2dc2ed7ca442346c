// The site's own WebAssembly gives the same reports as the native command.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join, relative } from "node:path";
import { test } from "node:test";
import { Files, initSync, reportOfProgram, reportOfReplay } from "../generated/whole";
import { ROOT, SCRATCH, scratchFile, typein } from "./native";

interface Case {
  name: string;
  machine: string;
  listing: string;
  files?: Record<string, string>;
  keys?: string;
  limit: number;
  expect: { memory?: Record<string, string> };
}

initSync({ module: readFileSync("generated/whole_bg.wasm") });

function stored(pattern: RegExp): string[] {
  const paths = ["crates", "tests"].flatMap((folder) =>
    readdirSync(join(ROOT, folder), { recursive: true, encoding: "utf8" }).map((path) =>
      join(ROOT, folder, path),
    ),
  );
  const found = paths.filter((path) => pattern.test(path));
  assert.ok(found.length > 0, `nothing matches ${String(pattern)}`);
  return found;
}

/** A report, or that the program was refused. */
function outcome(run: () => string): unknown {
  try {
    return JSON.parse(run());
  } catch (error) {
    if (error instanceof WebAssembly.RuntimeError) throw error;
    return "refused";
  }
}

/** The command's notices begin with the warnings from loading, which the page gives in its editor. */
function withoutWarningsOn(sources: string[], report: unknown): unknown {
  if (report === "refused") return report;
  const { notices, ...rest } = report as { notices: string[] };
  const isWarning = (notice: string): boolean => sources.some((path) => notice.startsWith(path));
  return { ...rest, notices: notices.filter((notice) => !isWarning(notice)) };
}

for (const path of stored(/tests.cases.*\.jsonl$/)) {
  test(relative(ROOT, path), () => {
    const cases = readFileSync(path, "utf8")
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line) as Case);
    let reports = 0;
    for (const { name, machine, listing, files, keys = "", limit, expect } of cases) {
      const sources = Object.entries({ MAIN: listing, ...files }).map(([stem, text]) =>
        scratchFile(`${stem}.bas`, text),
      );
      const peeks = Object.keys(expect.memory ?? {});
      const options = [
        `--machine=${machine}`,
        `--keys=${keys}`,
        `--seconds=${limit}`,
        ...peeks.map((span) => `--peek=${span}`),
      ];
      const native = outcome(() => typein("run", ...sources, "--headless", "--json", ...options));
      const browser = outcome(() => {
        const given = new Files();
        for (const source of sources) given.add(source, readFileSync(source));
        return reportOfProgram(given.pack(machine), keys, limit, peeks);
      });
      assert.deepEqual(browser, withoutWarningsOn(sources, native), name);
      if (native !== "refused") reports++;
    }
    assert.ok(reports > cases.length / 2, "most cases were refused");
  });
}

function playsAlike(path: string): void {
  const native: unknown = JSON.parse(typein("replay", path, "--headless", "--json"));
  assert.deepEqual(JSON.parse(reportOfReplay(readFileSync(path))), native, path);
}

test("the stored replays", () => stored(/\.replay$/).forEach(playsAlike));

test("matches recorded just now", () => {
  for (const game of ["squash", "pong", "battleship"]) {
    const path = join(SCRATCH, `${game}.replay`);
    typein("play", game, "--headless", "--players=normal,easy", `--record=${path}`);
    playsAlike(path);
  }
});
