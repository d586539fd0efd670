import { execFileSync, spawnSync } from "node:child_process";
import { mkdirSync, symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import { packageFile } from "../src/store/package-files.ts";
import { BIN, inTemporaryDirectory, measureNode, measureRun, printFigure } from "./measure.ts";

const DIGITAL_PAGES = 40;
const OCR_PAGES = 24;
const LEAST_SPEED_UP = 1.7;
const BASELINE = "c5811e8";

const canPin = spawnSync("taskset", ["--version"]).status === 0;

/** Builds a commit with today's packages, and gives its command. */
function buildCommit(commit: string, directory: string): string {
  const [root, folder] = [dirname(packageFile("package.json")), join(directory, "baseline")];
  mkdirSync(folder);
  const input = execFileSync("git", ["archive", commit], { cwd: root, maxBuffer: 2 ** 30 });
  execFileSync("tar", ["-x"], { cwd: folder, input });
  symlinkSync(join(root, "node_modules"), join(folder, "node_modules"));
  execFileSync(process.execPath, ["scripts/build-node.mjs"], { cwd: folder });
  return join(folder, "dist/cli/bin.js");
}

/** `local baseline` measures only the CPU against the baseline's. */
export function run([part]: string[]): Promise<void> {
  return inTemporaryDirectory(async (directory) => {
    async function generate(name: string, pages: number, kind: string): Promise<void> {
      const flags = `--count ${pages} --kind ${kind} --pages 1 --language en,de,hu`;
      await measureNode(directory, [BIN, "generate", name, ...flags.split(" ")]);
    }
    const readOn = (cores: number, dataset: string, bin = BIN): ReturnType<typeof measureRun> =>
      measureRun(directory, `--dataset ${dataset} --strategy local`, {
        variables: { RECBENCH_WORKERS: String(cores) },
        bin,
        launcher: canPin ? ["taskset", "--cpu-list", `0-${cores - 1}`] : [],
      });

    await generate("captured", OCR_PAGES, "scan,photo");
    // Side by side, so that whatever else slows the machine slows both alike.
    const [before, now] = await Promise.all([
      readOn(1, "captured", buildCommit(BASELINE, directory)),
      readOn(1, "captured"),
    ]);
    const [was, is] = [before, now].map(({ cpuSeconds }) => (cpuSeconds / OCR_PAGES).toFixed(2));
    const ratio = now.cpuSeconds / before.cpuSeconds;
    printFigure(`OCR: ${is} s of CPU a page, against ${was} s at ${BASELINE}`, ratio, "×", 0.75);
    if (part === "baseline") return;

    await generate("digital", DIGITAL_PAGES, "digital");
    const digital = await readOn(2, "digital");
    const perPage = `CPU a page, start-up included, mean of`;
    printFigure(
      `Digital: ${perPage} ${DIGITAL_PAGES}`,
      digital.cpuSeconds / DIGITAL_PAGES,
      " s",
      0.3,
    );

    const one = await readOn(1, "captured");
    const two = await readOn(2, "captured");
    printFigure(`OCR: ${perPage} ${OCR_PAGES}`, two.cpuSeconds / OCR_PAGES, " s", 5);
    const speedUp = one.seconds / two.seconds;
    const times = `${two.seconds.toFixed(0)} s on 2 ${canPin ? "cores" : "workers"}, ${one.seconds.toFixed(0)} s on 1`;
    const verdict = speedUp >= LEAST_SPEED_UP ? "" : ", MISSED";
    console.log(`OCR: ${times}: ${speedUp.toFixed(2)}× (target ≥ ${LEAST_SPEED_UP}×${verdict})`);
  });
}
