import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { openPage } from "../support/browser.ts";
import { cliIn } from "../support/cli-in-process.ts";
import { temporaryDirectory } from "../support/temporary-directory.ts";
import { POTASSIUM, ROWS } from "../support/toy-workspace.ts";

test("shows the config's score only under the comparator that it was computed under", async () => {
  const cwd = temporaryDirectory({
    "recbench.config.ts": `export default { extraScores: [
      { id: "mine", label: "Our own", score: ({ pairs }) => pairs.length * 0.123 },
    ] };`,
    "datasets/d/a.pdf": "a",
    "datasets/d/a.truth.json": { parameters: ROWS },
    "out/a.json": { parameters: [POTASSIUM] },
  });
  const cli = cliIn(cwd);
  await cli(`score --dataset d --predictions out --name ${"long".repeat(50)}`);
  const { code, stderr } = await cli("report latest --out report.html");
  expect(code, stderr).toBe(0);
  const page = await openPage(`${pathToFileURL(join(cwd, "report.html")).href}#tab=details`);
  const row = page.locator("tr", { hasText: "Our own" });
  await row.getByText("0.123").waitFor();

  await page.getByRole("button", { name: "Switches" }).click();
  await page.getByLabel("Read a comma as a dot").uncheck();
  await page.getByText("Not shown: Our own.").waitFor();
  expect(await row.count()).toBe(0);
  await page.getByLabel("Read a comma as a dot").check();
  await row.getByText("0.123").waitFor();

  // Neither it nor a long label may push the main columns out of view, or cover them.
  await page.goto(page.url().replace(/#.*/, ""));
  const table = page.locator(".leaderboard");
  await table.waitFor();
  expect((await table.locator("thead th").allTextContents()).join()).toContain(
    "Critical,Cost/case,p50,Our own,F1",
  );
  const [label, score] = await Promise.all(
    [".run-name > span", "strong"].map((part) => table.locator(part).first().boundingBox()),
  );
  expect(label.x + label.width).toBeLessThan(score.x);
  expect(label.height).toBeLessThan(100);
});
