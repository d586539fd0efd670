import { rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { importPredictions } from "../../src/runner/import-predictions.ts";
import { cliIn } from "../support/cli-in-process.ts";
import { samplePdf } from "../support/stand-ins/sample-report.ts";
import { BOTH, FIRST, SECOND, scoredWorkspace } from "../web/scored-workspace.ts";

const pdf = await samplePdf();
const TRUTH = "datasets/d/a.truth.json";
/** Against these, the answer `[FIRST]` has a recall of 0. Against the run's own, it has 0.5. */
const ELSEWHERE = {
  "datasets/other/same.pdf": pdf,
  "datasets/other/same.truth.json": { parameters: [SECOND] },
};

async function surfaces() {
  const workspace = await scoredWorkspace({ a: BOTH }, ELSEWHERE);
  const id = await workspace.score("mine", { a: [FIRST] });
  const get = async (path: string) => {
    const { status, body } = await workspace.call("GET", path);
    expect([path, status, body.error]).toEqual([path, 200, undefined]);
    return body;
  };

  /** What the Run page and Review show, once they are found to agree. */
  async function pages() {
    const [run, output] = [await get(`/run/${id}`), await get(`/run/${id}/cases/a`)];
    const list = await get(`/reports/runs/${id}/cases`);
    const { scored } = await get(`/reports/runs/${id}/cases/a`);
    const { composite } = scored.scores;
    expect([run.score, list.score.mean]).toEqual([composite, composite]);
    expect(output.judgement).toMatchObject({ dataset: "d", caseId: "a" });
    expect(output.judgement.scores).toEqual(scored.scores);
    expect(output.judgement.verdicts).toEqual(scored.verdicts);
    expect(run.warnings).toEqual(list.warnings);
    return { scored, output, warnings: list.warnings as string[] };
  }

  return { ...workspace, pages, cli: cliIn(workspace.directory) };
}

type Surfaces = Awaited<ReturnType<typeof surfaces>>;

test.each([
  [
    "changed labels",
    ({ write }: Surfaces) => write({ [TRUTH]: { parameters: [FIRST] } }),
    { recall: 1, truth: "current", says: /changed since/ },
  ],
  [
    "a deleted truth file",
    ({ directory }: Surfaces) => rmSync(join(directory, TRUTH)),
    { recall: 0.5, truth: "snapshot", says: /snapshot.* the verified labels are gone/ },
  ],
  [
    "labels that became a draft",
    ({ write }: Surfaces) => write({ [TRUTH]: { status: "draft", parameters: [FIRST] } }),
    { recall: 0.5, truth: "snapshot", says: /snapshot.* the verified labels are gone/ },
  ],
  [
    "a replaced document",
    ({ write }: Surfaces) => write({ "datasets/d/a.pdf": "new", [TRUTH]: { parameters: [FIRST] } }),
    { recall: 0.5, truth: "snapshot", says: /snapshot.* has changed since the run/ },
  ],
  [
    "a deleted dataset",
    ({ directory }: Surfaces) => rmSync(join(directory, "datasets/d"), { recursive: true }),
    { recall: 0.5, truth: "snapshot", says: /snapshot.* the dataset is gone/ },
  ],
])("the command, the Run page and Review agree under %s", async (_, change, expected) => {
  const all = await surfaces();
  expect((await all.pages()).warnings).toEqual([]);
  change(all);
  const { scored, output, warnings } = await all.pages();
  const [run] = (await all.cli("report mine --json")).json().runs;
  expect(run.scores.recall).toBe(expected.recall);
  expect([scored.scores, warnings]).toEqual([run.scores, run.warnings]);
  expect(warnings.join()).toMatch(expected.says);
  expect(output.judgement.truth).toBe(expected.truth);
  expect(output.warnings.join()).toMatch(expected.says);
});

test.each([
  ["is no JSON", { [TRUTH]: "{" }, "a.truth.json"],
  ["does not fit the eval", { [TRUTH]: { parameters: [{ value: "1" }] } }, "a.truth.json"],
  ["has two documents", { "datasets/d/a.png": "twin" }, "a.png"],
])("a label that %s stops the command, and pages show the snapshot", async (_, files, named) => {
  const { write, pages, cli } = await surfaces();
  await pages();
  write(files);
  expect(await cli("report mine")).toMatchObject({
    code: 2,
    stderr: expect.stringContaining(named),
  });
  const { scored, output, warnings } = await pages();
  const [run] = (await cli("report mine --json --truth snapshot")).json().runs;
  expect([scored.scores, scored.scores.recall]).toEqual([run.scores, 0.5]);
  for (const said of [warnings, output.warnings, run.warnings, [scored.labelProblem]]) {
    expect(said.join()).toContain(named);
  }
  expect(output.judgement.truth).toBe("snapshot");
});

test("only a dropped file that has no truth is shown against another dataset's label", async () => {
  const { workspace, directory, call, write } = await scoredWorkspace(
    {},
    {
      ...ELSEWHERE,
      "datasets/uploads/a.pdf": pdf,
      "datasets/uploads/b.truth.json": { parameters: [] },
      "datasets/d/a.pdf": pdf,
      "datasets/d/b.truth.json": { parameters: [] },
      "answers/a.json": { parameters: [SECOND] },
      "answers/b.json": { parameters: [] },
    },
  );
  const run = async (dataset: string) => {
    const request = { dataset, predictions: join(directory, "answers"), includeUnlabelled: true };
    const { runId } = await importPredictions(workspace, request);
    return async () => (await call("GET", `/run/${runId}/cases/a`)).body;
  };
  const [dropped, unlabelled] = [await run("uploads"), await run("d")];
  expect((await dropped()).judgement).toMatchObject({
    dataset: "other",
    caseId: "same",
    truth: "borrowed",
    scores: { recall: 1 },
  });
  expect(await unlabelled()).toEqual(expect.not.objectContaining({ judgement: expect.anything() }));

  write({ "datasets/uploads/a.truth.json": "{" });
  expect((await dropped()).judgement).toBeUndefined();
  expect((await dropped()).warnings.join()).toContain("a.truth.json");
  write({ "datasets/uploads/a.truth.json": { parameters: [FIRST] } });
  expect((await dropped()).judgement).toMatchObject({ dataset: "uploads", scores: { recall: 0 } });
});
