import { spawnSync } from "node:child_process";
import { existsSync, openSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { builtCommand, runCli, runCliJson, startCli } from "../support/cli.ts";
import { SMALL_ROWS, smallReport } from "../support/small-report.ts";
import { temporaryDirectory } from "../support/temporary-directory.ts";

const truth = { parameters: SMALL_ROWS };
const patiently = <Value>(look: () => Value) => expect.poll(look, { timeout: 60_000 });

test.runIf(existsSync("/dev/full"))("a result that cannot be written is no success", () => {
  const { status, stderr } = spawnSync(process.execPath, [builtCommand(), "list", "evals"], {
    cwd: temporaryDirectory(),
    stdio: ["ignore", openSync("/dev/full", "w"), "pipe"],
    encoding: "utf8",
  });
  expect([status, stderr]).toEqual([2, expect.stringContaining("could not be written: ENOSPC")]);
});

test("an answer that is nested too deeply fails its own case alone", async () => {
  const pdf = await smallReport();
  const deep = `{"parameters":[],"more":${"[".repeat(20_000)}${"]".repeat(20_000)}}`;
  const cwd = temporaryDirectory({
    "datasets/d/a.pdf": pdf,
    "datasets/d/a.truth.json": truth,
    "datasets/d/b.pdf": await smallReport("b"),
    "datasets/d/b.truth.json": truth,
    "out/a.json": deep,
    "out/b.json": truth,
    "answer.cjs":
      'process.stdout.write(require("fs").readFileSync("out/" + process.argv[2].at(-5) + ".json"))',
  });
  for (const command of [
    ["score", "--predictions", "out"],
    ["run", "--strategy", 'command:run="node answer.cjs",version=1'],
  ]) {
    const { runs } = await runCliJson([...command, "--dataset", "d"], { cwd });
    expect(runs).toMatchObject([{ status: "complete", failed: 1, scores: { composite: 0.5 } }]);
  }
});

test("a command run that is killed leaves no copy of a document behind", async () => {
  const cwd = temporaryDirectory({
    "datasets/d/a.pdf": await smallReport(),
    "datasets/d/a.truth.json": truth,
    "slow.cjs":
      'require("fs").writeFileSync("pid", String(process.pid)); setTimeout(() => {}, 60000)',
  });
  const scratch = temporaryDirectory();
  const { child } = startCli(
    ["run", "--dataset", "d", "--strategy", 'command:run="node slow.cjs"'],
    {
      cwd,
      env: { TMPDIR: scratch, TEMP: scratch },
    },
  );
  const pid = () =>
    existsSync(join(cwd, "pid")) ? Number(readFileSync(join(cwd, "pid"), "utf8")) : 0;
  await patiently(pid).toBeGreaterThan(0);
  const program = pid();
  onTestFinished(() => void process.kill(program));
  expect(readdirSync(scratch, { recursive: true }).join()).toContain("a.pdf");
  child.kill("SIGKILL");
  await patiently(() => readdirSync(scratch)).toEqual([]);
});

test("a report's table with no rows says so", async () => {
  const truth = { parameters: [{ name: "K", value: "5" }] };
  const cwd = temporaryDirectory({ "datasets/d/a.truth.json": truth, "p/a.json": truth });
  await runCli(["score", "--dataset", "d", "--predictions", "p"], { cwd });
  expect(await runCli(["report", "latest", "--table", "suspect-labels"], { cwd })).toMatchObject({
    code: 0,
    stdout: "The report has no rows for suspect-labels.\n",
  });
});
