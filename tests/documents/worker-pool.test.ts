import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { poolSize, workerTask } from "../../src/documents/workers/worker-pool.ts";
import { temporaryDirectory } from "../support/temporary-directory.ts";

const TASKS = new URL("./worker-tasks.ts", import.meta.url).href;
const POOL = new URL("../../src/documents/workers/worker-pool.ts", import.meta.url).href;
const PATIENCE = { timeout: 60_000 };

const [processId, crash, hang] = ["processId", "crash", "hang"].map((name) =>
  workerTask<any>(TASKS, name),
);

function hungWorker(pidFile: string) {
  return vi.waitFor(() => {
    const pid = Number(readFileSync(pidFile, "utf8"));
    expect(pid).toBeGreaterThan(0);
    return pid;
  }, PATIENCE);
}

/** In a container nothing may reap an orphan, which then lingers as a zombie. */
function isRunning(pid: number) {
  try {
    process.kill(pid, 0);
    return (
      process.platform !== "linux" || !readFileSync(`/proc/${pid}/stat`, "utf8").includes(") Z ")
    );
  } catch {
    return false;
  }
}

function startParent(task: string, input: string) {
  const script = `const { workerTask } = await import(${JSON.stringify(POOL)});
    await workerTask(${JSON.stringify(TASKS)}, "${task}")(${JSON.stringify(input)});`;
  const parent = spawn(process.execPath, [
    "--import",
    "tsx",
    "--input-type=module",
    "--eval",
    script,
  ]);
  onTestFinished(() => void parent.kill("SIGKILL"));
  return parent;
}

test("tasks spread over a worker for each core", async () => {
  const ids = await Promise.all(Array.from({ length: 3 * poolSize() }, () => processId(null)));
  expect(new Set(ids).size).toBe(poolSize());
});

test("a crash fails its own task only", async () => {
  const outcomes = await Promise.allSettled([
    processId(null),
    crash(null),
    processId(null),
    processId(null),
  ]);
  expect(outcomes.map(({ status }) => status)).toEqual([
    "fulfilled",
    "rejected",
    "fulfilled",
    "fulfilled",
  ]);
  expect(outcomes[1]).toMatchObject({ reason: { kind: "crash" } });
});

test("an abort kills a hung worker, and the pool goes on", async () => {
  const pidFile = join(temporaryDirectory(), "pid");
  const controller = new AbortController();
  const hanging = hang(pidFile, { signal: controller.signal });
  const pid = await hungWorker(pidFile);
  controller.abort(new Error("Too slow"));
  await expect(hanging).rejects.toThrow("Too slow");
  await vi.waitFor(() => expect(isRunning(pid)).toBe(false), PATIENCE);
  expect(await processId(null)).not.toBe(pid);
});

test("idle workers do not keep a program running", async () => {
  const started = Date.now();
  expect(await once(startParent("processId", ""), "exit")).toEqual([0, null]);
  expect(Date.now() - started).toBeLessThan(55_000);
});

test("even a hung worker dies with its parent", async () => {
  const pidFile = join(temporaryDirectory(), "pid");
  const parent = startParent("hang", pidFile);
  const pid = await hungWorker(pidFile);
  parent.kill("SIGKILL");
  await vi.waitFor(() => expect(isRunning(pid)).toBe(false), PATIENCE);
});

test("a worker holds on to no folder of its caller's", async () => {
  expect(await workerTask<any>(TASKS, "folder")(undefined)).toMatch(/workers$/);
});
