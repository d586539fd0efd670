import { spawn } from "node:child_process";
import { packageFile } from "../../src/store/package-files.ts";
import { type Finished, runInHost } from "./command-hosts.ts";
import { requireFreshBuild } from "./fresh-build.ts";

export function builtCommand() {
  requireFreshBuild("dist/cli/bin.js");
  return packageFile("dist/cli/bin.js");
}

interface CliOptions {
  cwd: string;
  env?: Record<string, string | undefined>;
}

/** Starts the built command as a user would. `npm test` builds it first. */
export function startCli(args: string[], { cwd, env }: CliOptions) {
  const child = spawn(process.execPath, [builtCommand(), ...args], {
    cwd,
    env: { ...process.env, ...env },
  });
  const output = { stdout: "", stderr: "" };
  child.stdout.setEncoding("utf8").on("data", (text) => {
    output.stdout += text;
  });
  child.stderr.setEncoding("utf8").on("data", (text) => {
    output.stderr += text;
  });
  const finished = new Promise<Finished>((resolve) =>
    child.on("close", (code) => resolve({ code, ...output })),
  );
  return { child, output, finished };
}

/** These are read once, as a process starts. */
const READ_AT_START = /^(NODE_.*|RECBENCH_WORKERS|TMPDIR|TZ)$/;

/** Quicker than `startCli`, which is for what only a process of its own can show. */
export function runCli(args: string[], options: CliOptions) {
  const { cwd, env = {} } = options;
  if (Object.keys(env).some((name) => READ_AT_START.test(name))) {
    return startCli(args, options).finished;
  }
  requireFreshBuild("dist/cli/main.js");
  return runInHost(args, cwd, { ...process.env, ...env });
}

/** Runs with `--json` and parses stdout, failing with stderr on an unexpected exit code. */
export async function runCliJson(args: string[], options: CliOptions, expectedCode = 0) {
  const { code, stdout, stderr } = await runCli([...args, "--json"], options);
  if (code !== expectedCode) throw new Error(`Exit ${code}, not ${expectedCode}:\n${stderr}`);
  return JSON.parse(stdout);
}
