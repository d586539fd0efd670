import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { sum } from "../src/stats/summary.ts";
import { packageFile } from "../src/store/package-files.ts";

export const BIN = packageFile("dist/cli/bin.js");

export interface Usage {
  readonly seconds: number;
  readonly cpuSeconds: number;
  readonly peakMebibytes: number;
  readonly stdout: string;
}

export async function inTemporaryDirectory<Result>(
  work: (directory: string) => Promise<Result>,
): Promise<Result> {
  const directory = mkdtempSync(join(tmpdir(), "recbench-bench-"));
  try {
    return await work(directory);
  } finally {
    rmSync(directory, { recursive: true, force: true });
  }
}

interface MeasureOptions {
  readonly variables?: Readonly<Record<string, string>>;
  /** A program that starts Node, with its arguments. */
  readonly launcher?: readonly string[];
  /** Another build of the command, to compare with. */
  readonly bin?: string;
}

/** Workers end a moment after their parent. One that never reports is an error, not a saving. */
async function readUsages(folder: string): Promise<NodeJS.ResourceUsage[]> {
  for (let attempt = 0; attempt < 100; attempt++) {
    const notes = readdirSync(folder).map((name) => readFileSync(join(folder, name), "utf8"));
    if (notes.every((note) => note.endsWith("}"))) return notes.map((note) => JSON.parse(note));
    await setTimeout(50);
  }
  throw new Error("A process ended without saying what it used.");
}

/** Runs Node in `directory`, and adds up what it and its Node children used. */
export async function measureNode(
  directory: string,
  args: readonly string[],
  { variables, launcher = [] }: MeasureOptions = {},
): Promise<Usage> {
  const notes = mkdtempSync(join(directory, "usage-"));
  const probe = `--import=${new URL("usage-probe.mjs", import.meta.url).href}`;
  const env = { ...process.env, ...variables, NODE_OPTIONS: probe, USAGE_DIRECTORY: notes };
  const [program = "", ...rest] = [...launcher, process.execPath, ...args];
  const started = performance.now();
  const child = spawn(program, rest, { cwd: directory, env });
  const [stdout, stderr, [code]] = await Promise.all([
    child.stdout.toArray(),
    child.stderr.toArray(),
    once(child, "close"),
  ]);
  const seconds = (performance.now() - started) / 1000;
  if (code !== 0) throw new Error(`node ${args.join(" ")} exited ${code}: ${stderr.join("")}`);
  const usages = await readUsages(notes);
  return {
    seconds,
    cpuSeconds: sum(usages.map((usage) => usage.userCPUTime + usage.systemCPUTime)) / 1e6,
    peakMebibytes: sum(usages.map(({ maxRSS }) => maxRSS)) / 1024,
    stdout: Buffer.concat(stdout).toString(),
  };
}

/** `recbench run` with no cache. A failed case is an error, since failing is quick. */
export async function measureRun(
  directory: string,
  flags: string,
  options?: MeasureOptions,
): Promise<Usage> {
  const args = [options?.bin ?? BIN, "run", ...flags.split(" "), "--no-cache"];
  const usage = await measureNode(directory, args, options);
  if (!/ 0\/\d+ /.test(usage.stdout)) throw new Error(`Cases failed:\n${usage.stdout}`);
  return usage;
}

export function printFigure(what: string, figure: number, unit: string, most: number): void {
  const verdict = figure <= most ? "" : ", MISSED";
  console.log(`${what}: ${figure.toFixed(2)}${unit} (target ≤ ${most}${unit}${verdict})`);
}
