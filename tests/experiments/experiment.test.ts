import { readdirSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { readExperiment } from "../../src/experiments/experiment-file.ts";
import { reportOnExperiment } from "../../src/experiments/experiment-report.ts";
import { expandMatrix } from "../../src/experiments/matrix.ts";
import { planExperiment, planExperimentResume } from "../../src/experiments/plan-experiment.ts";
import { pushRuns } from "../../src/langfuse/runs/push-runs.ts";
import { importUserModule } from "../../src/project/load-config.ts";
import { estimateRuns } from "../../src/runner/estimate-runs.ts";
import { resolveStrategy } from "../../src/runner/resolve-strategy.ts";
import { planRuns } from "../../src/runner/run-plan.ts";
import { startRuns } from "../../src/runner/start-runs.ts";
import { packageFile } from "../../src/store/package-files.ts";
import type { Workspace } from "../../src/store/workspace.ts";
import { setUp, TRUTH } from "../langfuse/support.ts";
import { openPage } from "../support/browser.ts";
import { cliIn } from "../support/cli-in-process.ts";
import { readSampleReport } from "../support/stand-ins/sample-report.ts";

const read = (workspace: Workspace, path: string) =>
  readExperiment(path, (file) => importUserModule(workspace, file));

const MATRIX = `
id: A
datasets: [d]
strategies: [vision]
options:
  model: [openai/gpt-6-luna, openai/gpt-4o-mini]
  dpi: 50
repeats: "2"
`;

test("a matrix stops at its budget, resumes, and ends with a pooled report and a verdict", async () => {
  const ids = ["a", "b", "c", "d", "e", "f"];
  const { cli, write, openai, langfuse, cwd } = await setUp(ids, {
    answer(request) {
      const { parameters } = readSampleReport(request);
      return { parameters: parameters.slice(request.model.includes("luna") ? 0 : 1) };
    },
  });
  for (const [index, id] of ids.entries()) {
    write({ [`datasets/d/${id}.truth.json`]: { scenario: index < 3 ? "2p" : "10p", ...TRUTH } });
  }
  write({ "a.yaml": MATRIX });
  const estimate = JSON.parse((await cli("experiment a.yaml --dry-run --json")).stdout);
  expect([estimate.total.calls, openai.requests.length]).toEqual([24, 0]);

  const stopped = await cli("experiment a.yaml --max-cost 0.001 --no-images");
  expect(stopped.code).toBe(3);
  expect(stopped.stderr).toContain("Go on with: recbench experiment a.yaml --resume");
  expect(stopped.stdout).toContain("No verdict");

  const resumed = await cli("experiment a.yaml --resume --langfuse --no-images --json");
  const { runs, configurations, verdict, html } = JSON.parse(resumed.stdout);
  expect([resumed.code, openai.requests.length]).toEqual([0, 24]);
  const [luna, mini] = ["vision-model-openai-gpt-6-luna", "vision-model-openai-gpt-4o-mini"];
  const names = [1, 2].flatMap((n) => [`exp-A-${luna}-run${n}`, `exp-A-${mini}-run${n}`]);
  expect(runs.map(({ name }: any) => name)).toEqual(names);
  const sent = langfuse.roots().map(({ attributes }) => attributes["experiment.name"]);
  expect([...new Set(sent)]).toEqual(names);
  expect(configurations).toMatchObject([
    { label: luna, repeats: 2, cases: 6, scores: { recall: 1 } },
    { label: mini, repeats: 2, cases: 6, scores: { recall: expect.closeTo(2 / 3) } },
  ]);
  expect(verdict).toMatchObject({ outcome: "clear", leaders: [luna] });

  const page = await openPage(pathToFileURL(html).href);
  await page.getByText(`${luna} is better than every other configuration`).waitFor();
  for (const measure of ["Composite", "Cost a case", "Median latency"]) {
    const marks = (by: string) =>
      page.getByRole("img", { name: `${measure} by ${by}` }).locator("circle");
    await marks("scenario").first().waitFor();
    expect([await marks("model").count(), await marks("scenario").count()]).toEqual([2, 4]);
  }
  expect(readdirSync(join(cwd, "results"))).toContain("exp-A.html");
});

test("local repeats are no copies, and datasets are generated, named and pooled apart", async () => {
  const { workspace, write, cwd, langfuse } = await setUp(["1p-5pp"]);
  write({
    "k.ts": `import { defineExperiment } from "recognize-benchmark";
      const generate = { language: "en", pages: 1, paramsPerPage: 5 };
      export default defineExperiment({
        id: "K", strategies: ["local-text"], repeats: 2,
        datasets: ["d", { name: "bench-K", description: "short", generate }],
      });`,
  });
  const experiment = await read(workspace, join(cwd, "k.ts"));
  const plan = await planExperiment(workspace, experiment);
  const { runIds, finished } = await startRuns(workspace, plan.plans);
  await finished;
  const { runs, report, charts } = await reportOnExperiment(workspace, experiment, plan);
  expect(runs.map(({ name, cached }) => [name, cached])).toEqual([
    ["exp-K-local-text-d-run1", 0],
    ["exp-K-local-text-d-run2", 0],
    ["exp-K-local-text-bench-K-short-run1", 0],
    ["exp-K-local-text-bench-K-short-run2", 0],
  ]);
  expect(report.runs).toMatchObject([{ cases: 2, repeats: 2 }]);
  expect(charts.at(-1)?.x.categories).toEqual(["bench-K-short", "d"]);
  await pushRuns(workspace, runIds.slice(-1));
  expect([...langfuse.items.values()]).toMatchObject([
    { id: "bench-K-1p-5pp", datasetName: "bench-K-short", metadata: { scenario: "1p-5pp" } },
  ]);
  await expect(planExperimentResume(workspace, { ...experiment, repeats: 3 })).rejects.toThrow(
    "differ in exp-K-local-text-d-run3",
  );
});

test.each([
  [{ options: { dpo: [1] } }, 'takes the option "dpo"'],
  [{ options: { dpi: [] } }, "0 combinations"],
  [{ strategies: ["vision", "vision"] }, 'Two configurations are called "vision"'],
  [{ plot: ["speed"] }, 'no score "speed"'],
  [{ repeat: 2 }, /x\.json.*"repeat"/],
])("%j is refused before anything runs", async (change, message) => {
  const { workspace, write, cwd } = await setUp([]);
  write({ "x.json": { id: "X", datasets: ["d"], strategies: ["vision"], ...change } });
  const plan = async () => planExperiment(workspace, await read(workspace, join(cwd, "x.json")));
  await expect(plan()).rejects.toThrow(message);
});

test.each([
  ["eight-pipelines", 8, true],
  ["pages-per-batch", 5, true],
  ["keyless", 2, false],
])("the example %s resolves, on current models", async (name, size, isPaid) => {
  const { workspace } = await setUp([]);
  const experiment = await read(workspace, packageFile(`examples/experiments/${name}.yaml`));
  const configurations = await expandMatrix(workspace.registry, experiment);
  expect(configurations).toHaveLength(size);
  for (const { spec, options } of configurations) {
    const { profile } = await resolveStrategy(workspace, experiment.eval, spec, { options });
    expect([profile.models.length > 0, profile.unpriced]).toEqual([isPaid, []]);
    expect(profile.warnings.join()).not.toMatch(/reported retired/);
  }
});

test("identical requests are warned of beforehand, and are no finding", async () => {
  const { workspace, write, cwd, openai } = await setUp(["a"]);
  const options = { temperature: [0, 1], dpi: 50 };
  write({ "t.json": { id: "T", datasets: ["d"], strategies: ["vision"], options } });
  const { stderr } = await cliIn(cwd, openai.environment)("experiment t.json --dry-run");
  expect(stderr).toContain("send identical requests, so they say nothing about temperature");

  const experiment = await read(workspace, join(cwd, "t.json"));
  const plan = await planExperiment(workspace, experiment);
  await (await startRuns(workspace, plan.plans)).finished;
  expect(openai.requests[0]?.body).toEqual(openai.requests[1]?.body);
  const { report, verdict } = await reportOnExperiment(workspace, experiment, plan);
  expect([report.runs.length, verdict.outcome]).toEqual([1, "unclear"]);
  expect(verdict.sentences[0]).toContain("identical requests");

  for (const varied of [{ ...options, model: "openai/gpt-4o" }, { dpi: [50, 300] }]) {
    expect((await planExperiment(workspace, { ...experiment, options: varied })).caveats).toEqual(
      [],
    );
  }
});

test("an estimate grows with the pixels that would be sent", async () => {
  const { workspace } = await setUp(["a"]);
  const strategies = ["vision:dpi=100", "vision:dpi=300"];
  const { runs } = await estimateRuns(await planRuns(workspace, { dataset: "d", strategies }));
  // Some 3,800 more patches of 1.2 tokens, at $0.10 a million.
  expect(runs[1]!.costUsd! - runs[0]!.costUsd!).toBeCloseTo(0.000456, 5);
});
