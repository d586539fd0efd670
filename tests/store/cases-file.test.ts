import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { editCasesFile } from "../../src/store/cases-file.ts";
import { temporaryDirectory } from "../support/temporary-directory.ts";

test("an edit of cases.jsonl leaves the other lines as they are, whatever their ends", () => {
  const line = (id: string, input = 1) => `{ "id": "${id}",  "input": ${input} }`;
  const before = `${line("a")}\r\n\n${line("b")}\n${line("c")}\r${line("d")}\n${line("e")}`;
  const path = join(temporaryDirectory({ "cases.jsonl": before }), "cases.jsonl");
  const file = editCasesFile(path);
  file.remove("b");
  file.replace("c", line("c", 2));
  file.remove("e");
  file.save();
  expect(readFileSync(path, "utf8")).toBe(`${line("a")}\r\n\n${line("c", 2)}\r${line("d")}\n`);
});
