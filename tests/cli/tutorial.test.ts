import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { packageFile } from "../../src/store/package-files.ts";
import { runCli } from "../support/cli.ts";
import { temporaryDirectory } from "../support/temporary-directory.ts";

const tidy = (text: string) => text.replace(/ +/g, " ").trim();

test("the tutorial's commands work, and print what it shows", async () => {
  const cwd = temporaryDirectory();
  mkdirSync(join(cwd, "node_modules"));
  symlinkSync(packageFile("."), join(cwd, "node_modules", "recognize-benchmark"));
  const shell = (line: string) => execFileSync("sh", ["-c", line], { cwd, encoding: "utf8" });

  /** The shell expands the words, and the command runs in a process that is already loaded. */
  async function run(line: string) {
    const [, words, file, orElse] =
      /^npx recbench (.+?)(?: > (\S+))?(?: \|\| (.+))?$/.exec(line) ?? [];
    if (!words) return shell(line);
    const args = shell(`printf '%s\\n' ${words}`).trimEnd().split("\n");
    const { code, stdout, stderr } = await runCli(args, { cwd });
    if (orElse && code !== 0) return stdout + shell(`(exit ${code}) || ${orElse}`);
    expect(code, `${line}\n${stderr}`).toBe(0);
    if (file) writeFileSync(join(cwd, file), stdout);
    return stdout;
  }

  const blocks = readFileSync(packageFile("docs/tutorial.md"), "utf8").matchAll(
    /```console\n(.*?)```/gs,
  );
  const steps = [...blocks].flatMap(([, block]) => block.split(/^\$ /m).slice(1));
  expect(steps.length).toBeGreaterThan(15);
  for (const step of steps) {
    const [command, ...shown] = step.trimEnd().split("\n");
    const printed = (await run(command)).split("\n").map(tidy);
    for (const line of shown) expect(printed, command).toContain(tidy(line));
  }
});
