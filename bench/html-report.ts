import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import type { Locator } from "playwright-core";
import { openWorkspace } from "../src/project/open-workspace.ts";
import { loadRuns } from "../src/results/load-report.ts";
import { renderHtmlReport } from "../src/results/render-html.ts";
import { quantile } from "../src/stats/summary.ts";
import { launchBrowser } from "../tests/support/launch-browser.ts";
import { inTemporaryDirectory, printFigure } from "./measure.ts";
import { cpuClockOf } from "./page-cpu.ts";
import { storeSampleRun, writeSampleDataset } from "./sample-runs.ts";

const RUNS = 8;
const DOCUMENTS = 100;
const FLIPS = 10;
const TARGET_MS = 200;

async function writeReport(directory: string): Promise<string> {
  const workspace = await openWorkspace(directory);
  writeSampleDataset(workspace, "d", DOCUMENTS);
  const ids: string[] = [];
  for (let run = 0; run < RUNS; run++)
    ids.push(await storeSampleRun(workspace, "d", DOCUMENTS, `pipeline-${run}`));
  const { html } = await renderHtmlReport(await loadRuns(workspace, ids, { detail: "data" }), {
    images: false,
  });
  const path = join(directory, "report.html");
  writeFileSync(path, html);
  return path;
}

/** From the click until the frame after it has been painted. It fails if no score changed. */
function timeClick(control: Locator): Promise<number> {
  return control.evaluate(async (element: HTMLElement) => {
    const before = document.querySelector(".leaderboard")?.textContent;
    const start = performance.now();
    element.click();
    await new Promise((painted) => requestAnimationFrame(() => setTimeout(painted)));
    const elapsed = performance.now() - start;
    if (document.querySelector(".leaderboard")?.textContent === before)
      throw new Error("The leaderboard did not change.");
    return elapsed;
  });
}

export function run(): Promise<void> {
  return inTemporaryDirectory(async (directory) => {
    const path = await writeReport(directory);
    const browser = await launchBrowser();
    try {
      const page = await browser.newPage({ viewport: { width: 1280, height: 800 } });
      const cpuMs = await cpuClockOf(page);
      await page.goto(pathToFileURL(path).href);
      await page.getByRole("button", { name: "Switches" }).click();
      await page.getByRole("button", { name: `Show all ${DOCUMENTS}` }).click();
      const preset = (name: string): Locator => page.getByRole("button", { name });
      const flips: Record<string, readonly [Locator, Locator]> = {
        "One switch": [
          page.getByLabel("Read a comma as a dot"),
          page.getByLabel("Read a comma as a dot"),
        ],
        "Standard to clinical and back": [preset("clinical"), preset("standard")],
      };
      console.log(
        `${RUNS} runs × ${DOCUMENTS} documents of 20 rows, with the whole heat map shown`,
      );
      for (const [what, [there, back]] of Object.entries(flips)) {
        const times: number[] = [];
        const cpuTimes: number[] = [];
        for (let flip = 0; flip < FLIPS; flip++) {
          // As a reader would, it waits for the second opinion that follows each redraw.
          const isClinical = (await preset("clinical").getAttribute("aria-pressed")) === "true";
          if (!isClinical) await page.getByText("The ranking").waitFor();
          const before = await cpuMs();
          times.push(await timeClick(flip % 2 === 0 ? there : back));
          cpuTimes.push((await cpuMs()) - before);
        }
        printFigure(
          `${what}, median of ${FLIPS} (slowest ${Math.max(...times).toFixed(0)} ms; ${quantile(cpuTimes, 0.5).toFixed(0)} ms of CPU)`,
          quantile(times, 0.5),
          " ms",
          TARGET_MS,
        );
      }
    } finally {
      await browser.close();
    }
  });
}
