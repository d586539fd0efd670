import { rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { experimentId } from "../../src/langfuse/runs/experiment-identity.ts";
import { pushRuns } from "../../src/langfuse/runs/push-runs.ts";
import { planResume } from "../../src/runner/resume-plan.ts";
import { startRuns } from "../../src/runner/start-runs.ts";
import { LANGFUSE_SECRET, RATE_LIMITED } from "../support/stand-ins/langfuse.ts";
import { readSampleReport } from "../support/stand-ins/sample-report.ts";
import { setUp, TRUTH } from "./support.ts";

const DOWN = { status: 503, body: { message: `Down for ${LANGFUSE_SECRET}` } };

test("an experiment's id is the one that the server derives", () => {
  expect(experimentId("p1", "d1", "r")).toBe("8cbde82c7a5001e2");
});

test("a run arrives as traces and scores, and a second push sends only a label fix", async () => {
  const { cli, langfuse, write, readJson } = await setUp(["a", "b"]);
  write({ "datasets/d/broken.pdf": "not a PDF", "datasets/d/broken.truth.json": TRUTH });
  const ran = await cli("run --dataset d --strategy vision --name first --langfuse --json");
  expect([ran.code, langfuse.rejections]).toEqual([0, []]);
  expect(ran.stderr).toContain("is in Langfuse as first. Sent 3 traces");
  const [run] = JSON.parse(ran.stdout).runs;

  const rootOf = (name: string) => langfuse.roots().find((span) => span.name === name);
  const root = rootOf("a");
  const experiment = experimentId("project-1", langfuse.datasets.get("d").id, "first");
  expect(root.attributes).toMatchObject({
    "experiment.id": experiment,
    "experiment.item.id": "d-a",
    "experiment.item.expected_output": TRUTH,
    "observation.output": TRUTH,
  });
  const children = langfuse.spans.filter(({ parentSpanId }) => parentSpanId === root.spanId);
  expect(children.map(({ name }) => name)).toEqual(["vision"]);
  expect(children[0].attributes).toMatchObject({
    "observation.type": "generation",
    "observation.model.name": "openai/gpt-6-luna",
    "observation.cost_details": { total: run.items[0].costUsd },
    "observation.usage_details": { input: expect.any(Number), output: expect.any(Number) },
    version: readJson(`results/${run.id}/metadata.json`).prompts[0].version,
  });
  expect(rootOf("broken").attributes["observation.level"]).toBe("ERROR");
  expect(langfuse.scoresOn(root.traceId)).toEqual(run.items[0].scores);
  expect(langfuse.scoresOn(rootOf("broken").traceId).composite).toBe(0);
  expect(langfuse.scoresOn(experiment)).toEqual(run.scores);
  expect(run.scores.composite).toBeCloseTo(2 / 3);
  expect(langfuse.requests.map(({ bytes }) => bytes).join()).not.toMatch(/base64|langfuseMedia/);

  langfuse.requests.length = 0;
  expect((await cli("langfuse push first")).stdout).toContain("Nothing had changed.");
  expect(langfuse.writes()).toEqual([]);

  const fixed = { parameters: TRUTH.parameters.with(0, { ...TRUTH.parameters[0]!, value: "9" }) };
  write({ "datasets/d/a.truth.json": fixed });
  const sizes = () => [langfuse.spans.length, langfuse.scores.size, langfuse.items.size];
  const before = sizes();
  expect((await cli("langfuse push first")).stdout).toContain("--replace-traces");
  expect(sizes()).toEqual(before);
  expect(langfuse.items.get("d-a").expectedOutput).toEqual(fixed);
  expect(langfuse.scoresOn(root.traceId).value_accuracy).toBeCloseTo(2 / 3);
  expect(langfuse.scoresOn(experiment).composite).toBeLessThan(run.scores.composite);
  const markedTraces = () =>
    [...langfuse.scores.values()]
      .filter(({ comment }) => comment.includes("labels that changed"))
      .map(({ traceId }) => traceId);
  expect(new Set(markedTraces())).toEqual(new Set([root.traceId]));

  await cli("langfuse push first --replace-traces");
  expect(sizes()).toEqual(before);
  expect(rootOf("a").attributes["experiment.item.expected_output"]).toEqual(fixed);
  expect([rootOf("a").start, markedTraces()]).toEqual([root.start, []]);
});

test("keys alone send nothing, and an outage mid-run loses nothing", async () => {
  let onCall = () => {};
  const { cli, langfuse, write, read } = await setUp(["a", "b"], {
    answer(request) {
      onCall();
      return readSampleReport(request);
    },
  });
  await cli("run --dataset d --strategy vision");
  expect(langfuse.requests).toEqual([]);

  write({ "recbench.config.ts": "export default { langfuse: true };" });
  onCall = () => {
    langfuse.intercept = () => DOWN;
  };
  const ran = await cli("run --dataset d --strategy vision --no-cache --json");
  const [{ id, scores }] = JSON.parse(ran.stdout).runs;
  expect([ran.code, scores.composite]).toEqual([0, expect.closeTo(1)]);
  expect(ran.stderr).toMatch(/Not delivered to Langfuse: 2 of 2 traces.*HTTP 503/);
  expect(ran.stderr).toContain(`recbench langfuse push ${id}`);
  expect(ran.stderr).not.toContain(LANGFUSE_SECRET);

  langfuse.intercept = () => undefined;
  expect((await cli(`langfuse push ${id}`)).code).toBe(0);
  const lines = read(`results/${id}/raw-results.jsonl`).toString().trim().split("\n");
  const startTimes = lines.map((line) => JSON.parse(line).metadata.startedAt);
  expect(langfuse.roots().map(({ start }) => start)).toEqual(startTimes);
});

test("a lost reply, a lost ledger and a server that hangs make no duplicates", async () => {
  const { run, langfuse, workspace, cwd } = await setUp(["a", "b", "c"]);
  const id = await run("vision", { name: "mine" });
  langfuse.intercept = (route) => (route.includes("otel") ? "lose-reply" : undefined);
  expect((await pushRuns(workspace, [id]))[0]).toMatchObject({ traces: 0, total: 3 });

  langfuse.intercept = (route) => (route === "POST /scores" ? "hang" : undefined);
  const impatient = {
    ...workspace,
    environment: { ...workspace.environment, LANGFUSE_TIMEOUT: "4" },
  };
  const [slow] = await pushRuns(impatient, [id]);
  expect(slow).toMatchObject({ traces: 3, problem: expect.stringContaining("no answer in 4 s") });

  langfuse.intercept = () => undefined;
  rmSync(join(cwd, "results", id, "langfuse.json"));
  expect((await pushRuns(workspace, [id]))[0]).toMatchObject({
    experiments: ["mine"],
    newTraces: 0,
  });
  expect(langfuse.spans).toHaveLength(6);
  expect(langfuse.scoresOn(langfuse.roots()[0].traceId).f1).toBe(1);
});

test("a trace that was replaced is recognised after the ledger is lost", async () => {
  const { run, langfuse, workspace, write, cwd } = await setUp(["a"]);
  const id = await run("vision", { name: "mine" });
  await pushRuns(workspace, [id]);
  write({ "datasets/d/a.truth.json": { parameters: TRUTH.parameters.slice(1) } });
  await pushRuns(workspace, [id], { replaceTraces: true });
  rmSync(join(cwd, "results", id, "langfuse.json"));
  expect(await pushRuns(workspace, [id])).toMatchObject([{ experiments: ["mine"], newTraces: 0 }]);
  expect(langfuse.roots()).toHaveLength(1);
});

test("repeats and namesakes are experiments of their own, and members are spans", async () => {
  const { run, langfuse, workspace } = await setUp(["a"]);
  const first = await run("cross-check:members=vision+vision-percent-bbox", {
    name: "x",
    repeats: 2,
  });
  const second = await run("vision", { name: "x", repeats: 2 });
  const deliveries = await pushRuns(workspace, [first, second], { images: true });
  expect(deliveries.flatMap(({ experiments }) => experiments)).toEqual([
    "x-run1",
    "x-run2",
    `x-run1-${second.slice(-6)}`,
    `x-run2-${second.slice(-6)}`,
  ]);
  const tree = (parent: any): unknown[] =>
    langfuse.spans
      .filter(({ parentSpanId }) => parentSpanId === parent.spanId)
      .map((span) => [span.name, ...tree(span)].join(" > "))
      .sort();
  const [root] = langfuse.roots();
  expect(tree(root)).toEqual(["vision > vision", "vision-percent-bbox > vision"]);
  const [mediaId] = langfuse.media.keys();
  expect(root.attributes["observation.input"].pages).toEqual([expect.stringContaining(mediaId!)]);
  expect(langfuse.rejections).toEqual([]);
});

test("a resumed case replaces its failed trace", async () => {
  const { run, langfuse, openai, workspace } = await setUp(["a"]);
  openai.faults.push("server-error");
  const id = await run("vision", { retries: 0 });
  await pushRuns(workspace, [id]);
  expect(langfuse.roots().map(({ status }) => status.code)).toEqual([2]);
  await (await startRuns(workspace, [await planResume(workspace, id)])).finished;
  await pushRuns(workspace, [id]);
  expect(langfuse.roots().map(({ status }) => status.code)).toEqual([0]);
  const composites = [...langfuse.scores.values()].filter(({ name }) => name === "composite");
  expect(composites.map(({ value }) => value)).toEqual([expect.closeTo(1), expect.closeTo(1)]);
});

test("a version 3 server is told of each item, and gets single scores at its rate", async () => {
  const { run, langfuse, workspace } = await setUp(["a"], {
    version: "3.150.0",
    takesScoreBatches: false,
  });
  const id = await run("vision", { name: "old" });
  const times: number[] = [];
  langfuse.intercept = (route) =>
    route === "POST /scores" && times.push(Date.now()) === 3 ? RATE_LIMITED : undefined;
  expect((await pushRuns(workspace, [id]))[0]?.problem).toBeUndefined();
  expect(times[3]! - times[2]!).toBeGreaterThan(950);
  expect(langfuse.runItems).toMatchObject([{ runName: "old", datasetItemId: "d-a" }]);
  expect(langfuse.scoresOn("run-of-old").composite).toBeCloseTo(1);
});

test("a version 4 server in the legacy write mode is told of each item too", async () => {
  const { run, langfuse, workspace } = await setUp(["a", "b"], { writeMode: "legacy" });
  await pushRuns(workspace, [await run("vision", { name: "mine" })]);
  expect(langfuse.runItems.map(({ traceId }) => traceId)).toEqual(
    langfuse.roots().map(({ traceId }) => traceId),
  );
  expect(langfuse.runItems).toHaveLength(2);
  expect(langfuse.scoresOn("run-of-mine").composite).toBeCloseTo(1);
});

test("a server that has dropped run items is asked once, and gets the whole run", async () => {
  const { run, langfuse, workspace } = await setUp(["a", "b"]);
  const route = "POST /dataset-run-items";
  langfuse.intercept = (asked) => (asked === route ? { status: 410, body: {} } : undefined);
  const [delivery] = await pushRuns(workspace, [await run("vision")]);
  expect([delivery?.problem, langfuse.roots().length]).toEqual([undefined, 2]);
  expect(langfuse.writes().filter((asked) => asked === route)).toHaveLength(1);
});

test("a run resumes with the built-in prompt that it began with", async () => {
  const { run, workspace, readJson, write } = await setUp(["a"]);
  const id = await run("vision:dpi=50");
  const path = `results/${id}/metadata.json`;
  const stored = readJson(path);
  Object.assign(stored.prompts[0], { version: "earlier", text: "Read. {{rules}}" });
  write({ [path]: stored });
  expect((await planResume(workspace, id)).strategy.profile.prompts[0]?.version).toBe("earlier");
  write({ "prompts/vision.md": "Mine. {{rules}}" });
  await expect(planResume(workspace, id)).rejects.toThrow('the prompt "vision" was');
});
