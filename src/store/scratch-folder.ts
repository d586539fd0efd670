import { spawn } from "node:child_process";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { mkdtemp, rm } from "node:fs/promises";
import type { Socket } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";

const REMOVAL = { recursive: true, force: true, maxRetries: 3 };

/** Its input ends when this process does, however that comes about. */
const SWEEPER = `process.stdin.resume().on("close", () => fs.rmSync(process.argv[1], ${JSON.stringify(REMOVAL)}))`;

let root: string | undefined;

/** A process that is killed cannot tidy up, so another one waits to do it. */
function createRoot(): string {
  const directory = mkdtempSync(join(tmpdir(), "recbench-"));
  const sweeper = spawn(process.execPath, ["--eval", SWEEPER, directory], {
    stdio: ["pipe", "ignore", "ignore"],
    detached: true,
    windowsHide: true,
    env: {},
  });
  sweeper.on("error", () => {}).unref();
  (sweeper.stdin as Socket).unref();
  process.once("exit", () => rmSync(directory, REMOVAL));
  return directory;
}

/** A folder for copies of documents, which outlasts neither `work` nor this process. */
export async function withScratchFolder<Result>(
  work: (folder: string) => Promise<Result>,
): Promise<Result> {
  // A system's own cleaner may have removed it under a server that has run for days.
  if (root === undefined || !existsSync(root)) root = createRoot();
  const folder = await mkdtemp(join(root, "input-"));
  try {
    return await work(folder);
  } finally {
    await rm(folder, REMOVAL);
  }
}
