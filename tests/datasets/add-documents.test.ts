import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { cliIn } from "../support/cli-in-process.ts";
import { temporaryDirectory } from "../support/temporary-directory.ts";
import { imageOf } from "./support.ts";

test("dataset add copies what it can read, once, and never over another document", async () => {
  const [first, second, third, fourth] = await Promise.all(
    [1, 2, 3, 4].map((grey) => imageOf(grey * 50)),
  );
  const cwd = temporaryDirectory({
    "in/a.png": first,
    "in/copy.png": first,
    "in/waiting.png": third,
    "in/pages/1.png": first,
    "in/pages/2.png": second,
    "in/notes.txt": "hello",
    "other/A.png": second,
    scan: fourth,
    "broken.pdf": "no document",
    "datasets/d/waiting.truth.json": { parameters: [] },
  });
  const cli = cliIn(cwd);
  const changes = (result: any) =>
    result.json().items.map(({ caseId, change }: any) => `${caseId} ${change}`);

  const added = await cli("dataset add d in broken.pdf gone.pdf other/A.png scan --json");
  expect(changes(added)).toEqual([
    "a new",
    "a unchanged",
    "pages new",
    "waiting labelled",
    "A-2 renamed",
    "scan new",
  ]);
  expect(added.code).toBe(2);
  expect(added.stderr).toMatch(/notes.txt.*Not added: broken.pdf.*Not added: gone.pdf/s);
  const files = ["A-2.png", "a.png", "pages", "scan.png", "waiting.png", "waiting.truth.json"];
  expect(readdirSync(join(cwd, "datasets/d")).sort()).toEqual(files);
  expect(readFileSync(join(cwd, "datasets/d/a.png"))).toEqual(first);

  const again = await cli("dataset add d other/A.png in/waiting.png --json");
  expect([again.code, changes(again)]).toEqual([0, ["A-2 unchanged", "waiting unchanged"]]);
  expect((await cli("dataset add fresh broken.pdf")).code).toBe(2);
  expect(existsSync(join(cwd, "datasets/fresh"))).toBe(false);
  expect((await cli("dataset add fresh scan")).stdout).toContain("Added 1 document");
});
