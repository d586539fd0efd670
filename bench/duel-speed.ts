import { spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { openWorkspace } from "../src/project/open-workspace.ts";
import { quantile } from "../src/stats/summary.ts";
import { datasetsDirectory, type Workspace } from "../src/store/workspace.ts";
import { launchBrowser } from "../tests/support/launch-browser.ts";
import { smallReport } from "../tests/support/small-report.ts";
import { BIN, inTemporaryDirectory, measureNode, printFigure } from "./measure.ts";
import { storeSampleRun, writeSampleDataset } from "./sample-runs.ts";

const DOCUMENTS = 5000;
const TIMES = 5;
const RULINGS = 60;
/** Far quicker than anyone reads a row. */
const THINKING_MS = 400;

/** From a key press to the frame that shows the next question. */
const WATCH_KEYS = `window.waits = [];
addEventListener("keydown", ({ timeStamp }) =>
  requestAnimationFrame(() => setTimeout(() => waits.push(performance.now() - timeStamp))), true);`;

async function inBrowser(workspace: Workspace, duel: string): Promise<void> {
  const server = spawn(process.execPath, [BIN, "serve", "--port", "0"], {
    cwd: workspace.directory,
  });
  const [greeting] = await Promise.race([once(server.stdout, "data"), once(server.stderr, "data")]);
  const [url] = /http:\S+/.exec(String(greeting)) ?? [];
  const browser = await launchBrowser();
  try {
    const page = await browser.newPage();
    const started = performance.now();
    await page.goto(`${url}/duels/${duel}`);
    await page.getByRole("link", { name: "Start ruling" }).waitFor();
    printFigure(
      "  its page, with nothing in memory",
      (performance.now() - started) / 1000,
      " s",
      3,
    );
    await page.getByRole("link", { name: "Start ruling" }).click();
    await page.getByLabel("Your name").fill("bench");
    await page.keyboard.press("Enter");
    await page.evaluate(WATCH_KEYS);
    let withoutQuestion = 0;
    for (let ruled = 0; ruled < RULINGS; ruled++) {
      await page.locator(".question").waitFor();
      await page.waitForTimeout(THINKING_MS);
      await page.keyboard.press("u");
      withoutQuestion += Number((await page.locator(".question").count()) === 0);
    }
    const waits = await page.evaluate<number[]>("waits");
    const what = `  the next question, p95 of ${RULINGS} (${withoutQuestion} not there yet)`;
    printFigure(what, quantile(waits, 0.95), " ms", 100);
  } finally {
    await browser.close();
    server.kill();
  }
}

export function run(): Promise<void> {
  return inTemporaryDirectory(async (directory) => {
    const workspace = await openWorkspace(directory);
    writeSampleDataset(workspace, "day", DOCUMENTS, await smallReport());
    const folder = datasetsDirectory(workspace, "day");
    for (const name of readdirSync(folder)) if (name.endsWith(".json")) rmSync(join(folder, name));
    for (const errorShare of [0.05, 0.25]) {
      const names = [`a-${errorShare}`, `b-${errorShare}`];
      for (const name of names) await storeSampleRun(workspace, "day", DOCUMENTS, name, errorShare);
      const usages = [];
      for (let time = 0; time < TIMES; time++) {
        usages.push(await measureNode(directory, [BIN, "duel", ...names, "--json"]));
      }
      const { id, differing, rows } = JSON.parse(usages[0]?.stdout ?? "");
      const seconds = quantile(
        usages.map((usage) => usage.seconds),
        0.5,
      );
      const share = ((100 * differing) / rows).toFixed(1);
      printFigure(
        `${DOCUMENTS} documents, ${share}% of rows differ: the command`,
        seconds,
        " s",
        3,
      );
      await inBrowser(workspace, id);
    }
  });
}
