import { expect, test } from "vitest";
import { cases, POTASSIUM, ROWS, SODIUM } from "../support/toy-workspace.ts";
import { inProcessWorkspace } from "./in-process-workspace.ts";

const MISREAD = [{ ...POTASSIUM, value: "4,3" }, SODIUM];
const ALSO_WRONG = [POTASSIUM, { ...SODIUM, value: "14" }];

const answers = (misread: number, others = ROWS) =>
  cases(12, (index) => (index < misread ? MISREAD : others));

async function heard(workspace: ReturnType<typeof inProcessWorkspace>) {
  const { suspectLabels, kinship } = await workspace.report();
  return [suspectLabels.length, ...kinship.map(({ reason }) => reason)];
}

test("runs with nearly the same mistakes are one voice, unless the config keeps them apart", async () => {
  const workspace = inProcessWorkspace(12);
  await workspace.score("by-http", answers(9));
  await workspace.score("as-function", answers(10));
  expect(await heard(workspace)).toEqual([0, "make nearly the same mistakes"]);
  expect(await workspace.text("suspect-labels")).toMatch(
    /^No label is suspect\.\nOne voice, since they make nearly the same mistakes: .*by-http/,
  );
  workspace.configure({ kinship: [["by-http"], ["as-function"]] });
  expect(await heard(workspace)).toEqual([9]);
});

test("pipelines with mistakes of their own find the wrong labels", async () => {
  const workspace = inProcessWorkspace(12);
  await workspace.score("one", answers(8));
  await workspace.score("two", answers(8, ALSO_WRONG));
  expect(await heard(workspace)).toEqual([8]);
});

test("the config makes stored runs one voice, and a misspelt name is reported", async () => {
  const workspace = inProcessWorkspace(12);
  await workspace.score("old", answers(1));
  await workspace.score("new", answers(1));
  expect(await heard(workspace)).toEqual([1]);
  workspace.configure({ kinship: [["old", "new", "nwe"]] });
  expect(await heard(workspace)).toEqual([0, "are kin in the config"]);
  expect((await workspace.report()).warnings).toEqual([expect.stringMatching(/^"nwe" under/)]);
  await workspace.score("stranger", answers(1));
  expect(await heard(workspace)).toEqual([1, "are kin in the config"]);
  workspace.configure({ kinship: ["old", "new"] });
  await expect(workspace.report()).rejects.toThrow(/"kinship".*groups of names/s);
});

const http = (url: string) => ({ strategyIds: ["http"], options: { url } });
const command = (program: string) => ({ strategyIds: ["command"], options: { run: [program] } });
const reader = (id: string, ocr: string, modelsRequested: string[] = []) => ({
  strategyIds: [id],
  family: "two-stage",
  ocr: [ocr],
  modelsRequested,
});
const VERSIONS = [0, "are versions of one pipeline"];

test.each([
  [http("http://localhost/v1/read"), http("http://localhost/v2/read"), VERSIONS],
  [http("http://localhost:1/read"), http("http://localhost:2/read"), [1]],
  [command("ours-v1.py"), command("ours-v2.py"), VERSIONS],
  [command("ours.py"), command("theirs.py"), [1]],
  [{ strategyIds: ["ours"] }, { strategyIds: ["ours"] }, VERSIONS],
  [reader("local-paddle", "pp-ocr"), reader("hosted", "datalab"), [0, "share the table reader"]],
  [reader("ocr-ids", "mistral", ["a/b"]), reader("ocr-ids", "datalab", ["c/d"]), [1]],
])("%j and %j give %j", async (first, second, expected) => {
  const workspace = inProcessWorkspace(12);
  await workspace.score("one", answers(1), first);
  await workspace.score("two", answers(1), second);
  expect(await heard(workspace)).toEqual(expected);
});
