import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { runCli, runCliJson } from "../support/cli.ts";
import { gatedEval } from "../support/gated-eval.ts";
import { serveWorkspace } from "../support/server.ts";
import { SMALL_ROWS, smallReport } from "../support/small-report.ts";
import { writeFiles } from "../support/temporary-directory.ts";

const pdf = await smallReport();
const [sodium, potassium] = SMALL_ROWS as [any, any];
const ROUTE = "/datasets/lab/cases/a/label";
const TRUTH = "datasets/lab/a.truth.json";

async function serveLabel(truth: unknown = { parameters: [sodium, potassium] }) {
  const server = await serveWorkspace({ "datasets/lab/a.pdf": pdf, [TRUTH]: truth });
  const { call, directory } = server;
  const read = async () => (await call("GET", ROUTE)).body;
  return {
    ...server,
    read,
    bytes: () => readFileSync(join(directory, TRUTH)),
    history: async () => (await call("GET", `${ROUTE}/history`)).body.versions,
    async save(parameters: object[], more = {}, metadata = {}) {
      const label = { expectedOutput: { parameters }, metadata };
      return call("PUT", ROUTE, { label, baseRevision: (await read()).revision, ...more });
    },
  };
}

test("a save that names its base is merged with what came since, or told what clashes", async () => {
  const { read, save } = await serveLabel();
  const { label: base, revision: baseRevision } = await read();
  await save([{ ...sodium, value: "1" }, potassium]);
  const merged = await save([sodium, { ...potassium, value: "2" }], { base, baseRevision });
  expect(merged.body.label.expectedOutput.parameters).toMatchObject([
    { value: "1" },
    { value: "2" },
  ]);
  expect(await save([{ ...sodium, value: "3" }, potassium], { base, baseRevision })).toMatchObject({
    status: 409,
    body: { clashes: [{ row: { name: "Sodium" }, field: "value", mine: "3", theirs: "1" }] },
  });
  expect((await read()).revision).toBe(merged.body.revision);
});

test.each([
  [{ date: "2010-13-45" }, "no day of the calendar"],
  [{ date: "03/04/2010" }, "either number may be the month"],
  [{ page: 99 }, "is on page 99, but the document has 2"],
  [{ name: " " }, "Row 1 has no name"],
])("a new fault is refused: %j", async (fault, message) => {
  const { save, bytes } = await serveLabel();
  const before = bytes();
  const { status, body } = await save([{ ...sodium, ...fault }]);
  expect([status, body.error]).toEqual([400, expect.stringContaining(message)]);
  expect(bytes()).toEqual(before);
});

test("faults that a draft has already block only verifying, and dataset check finds them", async () => {
  const faulty = [
    { ...sodium, date: "2010-13-45" },
    { ...potassium, date: "10.11.2010", page: 99 },
  ];
  const { save, directory } = await serveLabel({ status: "draft", parameters: faulty });
  const typed = await save([{ ...sodium, date: "11.11.2010" }, ...faulty], {}, { status: "draft" });
  expect(typed.body.label.expectedOutput.parameters).toEqual([
    { ...sodium, date: "2010-11-11" },
    ...faulty,
  ]);
  expect((await save(faulty)).status).toBe(400);

  writeFiles(directory, {
    "datasets/lab/b.pdf": await smallReport("b"),
    "datasets/lab/b.truth.json": { parameters: [] },
  });
  const { findings } = await runCliJson(["dataset", "check", "lab"], { cwd: directory }, 2);
  expect(findings.filter(({ rule }: any) => rule !== "draft")).toMatchObject([
    { rule: "date", severity: "error", message: expect.stringContaining("2010-13-45") },
    { rule: "page", severity: "error" },
    { rule: "date", severity: "error", message: expect.stringContaining("Write it as 2010-11-10") },
    { rule: "no-rows", severity: "warning", caseId: "b" },
  ]);
});

test("every version is kept with what made it, and a restore gives back its bytes", async () => {
  const text = JSON.stringify({ parameters: [{ ...sodium, name: "Nátrium" }] }, null, "\t");
  const original = Buffer.from(`\ufeff${text.replaceAll("\n", "\r\n")}`, "utf16le");
  const { call, directory, save, history, bytes } = await serveLabel(original);
  for (const value of ["1", "14", "141"])
    await save([{ ...sodium, value }], { by: "Typing", step: "one" });
  expect(bytes().toString()).toContain('\r\n\t\t\t"value": "141",\r\n');
  writeFiles(directory, {
    [TRUTH]: { parameters: [] },
    "new.csv": "file,name,value\na.pdf,Urea,7",
  });
  await runCliJson(["dataset", "import", "lab", "new.csv", "--force"], { cwd: directory });

  expect(await history()).toMatchObject([
    { version: 4, by: "An import", isCurrent: true, changes: ["Added Urea 7"] },
    { version: 3, by: "A change outside recbench" },
    { version: 2, by: "Typing", changes: ["Nátrium: name Nátrium → Sodium, value 140 → 141"] },
    { version: 1, by: "The first known version" },
  ]);
  const restore = (body: object) => call("POST", `${ROUTE}/restore`, body);
  expect((await restore({ version: 1, baseRevision: "older" })).status).toBe(409);
  expect((await restore({ version: 9 })).status).toBe(400);
  const cli = async (command: string) =>
    (await runCli(["dataset", ...command.split(" "), "lab", "--case", "a"], { cwd: directory }))
      .stdout;
  await cli("restore --to 1");
  expect(bytes()).toEqual(original);
  expect(await cli("history")).toMatch(/^5 .* A restore of version 1 \(current\)\n/);
});

test("a JSON case's line is restored as it was written", async () => {
  const { files, options } = gatedEval();
  const path = "datasets/words/cases.jsonl";
  const original = String(files[path]).replaceAll('":', '": ').replaceAll("\n", "\r\n");
  const { call, directory } = await serveWorkspace({ ...files, [path]: original }, options);
  const route = "/datasets/words/cases/quick/label";
  const baseRevision = (await call("GET", route)).body.revision;
  await call("PUT", route, { label: { expectedOutput: { shout: "NEW" } }, baseRevision });
  expect(readFileSync(join(directory, path), "utf8")).toContain("NEW");
  await call("POST", `${route}/restore`, { version: 1 });
  expect(readFileSync(join(directory, path), "utf8")).toBe(original);
});
