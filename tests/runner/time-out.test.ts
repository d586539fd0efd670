import { readFileSync, writeFileSync } from "node:fs";
import { afterEach, expect, test, vi } from "vitest";
import { z } from "zod";
import { CaseFailure } from "../../src/core/failure.ts";
import { openWorkspace } from "../../src/project/open-workspace.ts";
import { describeActivity } from "../../src/runner/describe-activity.ts";
import { planResume } from "../../src/runner/resume-plan.ts";
import { runCase } from "../../src/runner/run-case.ts";
import { planRuns } from "../../src/runner/run-plan.ts";
import { SharedStages } from "../../src/runner/stage-cache.ts";
import { startRuns } from "../../src/runner/start-runs.ts";
import { resultsPath } from "../../src/store/run-log.ts";
import { gatedEval } from "../support/gated-eval.ts";
import { temporaryDirectory } from "../support/temporary-directory.ts";

afterEach(() => void vi.useRealTimers());

const pause = (seconds: number) => new Promise((resolve) => setTimeout(resolve, seconds * 1000));
const hang = ({ signal }) =>
  new Promise((_, reject) => signal.addEventListener("abort", () => reject(signal.reason)));

/** Runs cases that share one stage for the default ten minutes, on a clock of their own. */
async function runForTenMinutes(work, caseCount = 1) {
  vi.useFakeTimers();
  const shared = new SharedStages();
  const told: string[] = [];
  const run = (_, context) => context.stage({ name: "ask", cache: { version: "1", key: 1 } }, work);
  const outcomes: any[] = [];
  for (let index = 0; index < caseCount; index++) {
    outcomes.push(
      runCase({
        strategy: { run } as any,
        definition: { outputSchema: z.unknown() },
        readInput: () => null,
        repeat: 0,
        signal: new AbortController().signal,
        timeoutMs: 600_000,
        retries: 4,
        shared,
        onActivity: (activity) =>
          told.push(activity.isOver ? "over" : describeActivity(activity, Date.now())),
      }),
    );
    await vi.advanceTimersByTimeAsync(1000);
  }
  await vi.advanceTimersByTimeAsync(600_000);
  return { results: (await Promise.all(outcomes)).map(({ metadata }) => metadata), told };
}

test.each([
  ["a service that hangs", "transport", (stage) => stage.callService("Acme", () => hang(stage))],
  ["work that loops", "timeout", hang],
  [
    "a loop after an answer",
    "timeout",
    (stage) => stage.callService("Acme", () => pause(400)).then(() => hang(stage)),
  ],
  [
    "slow work and then a call",
    "timeout",
    (stage) => pause(500).then(() => stage.callService("Acme", () => pause(200))),
  ],
  [
    "some work and then a hang",
    "transport",
    (stage) => pause(400).then(() => stage.callService("Acme", () => hang(stage))),
  ],
  [
    "many calls that are all answered",
    "timeout",
    async (stage) => {
      for (let call = 0; call < 20; call++) await stage.callService("Acme", () => pause(35));
    },
  ],
])(
  "running out of time in %s is a failure of kind %s, for all who share the stage",
  async (_, kind, work) => {
    const { results } = await runForTenMinutes(work, 2);
    expect(results).toMatchObject(
      [1, 2].map(() => ({ error: { kind }, costUsd: null, latencyMs: 600_000 })),
    );
  },
);

test("a time-out during retries is an outage, and each step was told as it happened", async () => {
  const { results, told } = await runForTenMinutes(async (stage) => {
    await pause(590);
    await stage.callService("Acme", async () => {
      throw new CaseFailure("transport", "Acme is busy.", { retryAfterMs: 100_000 });
    });
  });
  expect(results[0].error).toEqual({
    kind: "transport",
    message: "Acme gave no answer within the case's time limit of 600 s. Acme is busy.",
  });
  expect(told).toEqual([
    "ask: at work for 0 s.",
    "ask: waiting for Acme, 9 min 50 s so far. The case's time limit is 10 min 0 s.",
    expect.stringMatching(/Acme is busy\. Attempt 2 of 5 starts in [12] min/),
    "over",
  ]);
});

test.each([
  ["p1/vision", null, true],
  ["ocr", 0, false],
  ["command", null, false],
])(
  "a time-out in %s that the first release stored, at a cost of %s, is tried again: %s",
  async (name, costUsd, isRetried) => {
    const { files, options, open } = gatedEval();
    const workspace = await openWorkspace(temporaryDirectory(files), options);
    const request = {
      evalId: "shouting",
      dataset: "words",
      strategies: ["capitals"],
      caseIds: ["slow"],
      timeoutMs: 10,
    };
    const { runIds, finished } = await startRuns(workspace, await planRuns(workspace, request));
    await finished;
    const path = resultsPath(workspace, runIds[0]!);
    const stored = JSON.parse(readFileSync(path, "utf8"));
    stored.metadata.error.message = "No answer within 600 s. Raise --timeout if that is too short.";
    Object.assign(stored.metadata.stages[0], { name, costUsd, durationMs: 599_000 });
    writeFileSync(path, `${JSON.stringify(stored)}\n`);

    open();
    const resumed = await startRuns(workspace, [
      await planResume(workspace, "latest", { timeoutMs: 600_000 }),
    ]);
    expect((await resumed.finished).spentUsd).toBe(isRetried ? 0.25 : 0);
  },
);
