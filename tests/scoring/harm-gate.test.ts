import { cpSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { cliIn } from "../support/cli-in-process.ts";

const FAULTS = {
  "other-unit": "the unit means another quantity",
  invented: "an out-of-range result was invented",
  flipped: "the finding was turned into another",
  "birth-date": "a result was given to another date",
};

const directory = mkdtempSync(join(tmpdir(), "recbench-harm-"));
const cli = cliIn(directory);

beforeAll(async () => {
  cpSync(join(import.meta.dirname, "../fixtures/harm"), directory, { recursive: true });
  for (const name of ["good", ...Object.keys(FAULTS)])
    await cli(`score --dataset dataset --predictions ${name} --name ${name}`);
});
afterAll(() => rmSync(directory, { recursive: true }));

describe.each(["standard", "clinical"])("under %s", (preset) => {
  const gate = (name: string) =>
    cli(`gate ${name} --baseline good --max-drop 1 --comparator ${preset}`);

  test.each(Object.entries(FAULTS))("the gate stops %s", async (name, reason) => {
    expect(await gate(name)).toMatchObject({ code: 1, stdout: expect.stringContaining(reason) });
  });
});

test("rows under another date are broken in a comparison, though the composite is 1", async () => {
  const { stdout } = await cli("compare good birth-date");
  expect(stdout).toContain('date: expected "2024-03-01", got "1961-02-03"');
});
