import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { listRuns } from "../../src/store/run-store.ts";
import { eventually, openPage } from "../support/browser.ts";
import { runCli } from "../support/cli.ts";
import { cliIn } from "../support/cli-in-process.ts";
import { SMALL_ROWS, smallReport } from "../support/small-report.ts";
import { scoredWorkspace } from "./scored-workspace.ts";

const TABLE = { x: 0.05, y: 0.2, width: 0.9, height: 0.3 };

test("rows with no box, or their table's, are located in Review, Run, the report and the labels", async () => {
  const rows = SMALL_ROWS.map(({ bbox: _, ...row }) => row);
  const { url, directory, score, truth, read, write, workspace } = await scoredWorkspace(
    { a: rows.map(({ page: _, ...row }) => row) },
    { "datasets/d/a.pdf": await smallReport() },
  );
  const answer = [
    ...rows.with(1, { ...rows[1], value: "9.9" } as any),
    { name: "TSH", value: "2" },
  ];
  const runId = await score("mine", {
    a: answer.map((row) => ({
      page: 1,
      ...row,
      bbox: row.name === "Ferritin" ? undefined : TABLE,
    })),
  });

  const page = await openPage(`${url}/review/${runId}?case=a`);
  const count = (selector: string) => eventually(() => page.locator(selector).count());
  await count(".row-box[data-located]").toBe(10);
  await count(".row-box").toBe(10);
  await count(".paper:nth-child(2) .row-box").toBe(2);
  await count(".close-up").toBe(1);

  await page.goto(`${url}/run/${runId}/a`);
  await count(".box[data-located]").toBe(5);
  await count(".box").toBe(5);
  await page.getByText("Dotted boxes are located").click();
  expect(await page.getByRole("button", { name: "Undo" }).isDisabled()).toBe(true);

  await page.goto(`${url}/annotate/d`);
  await page.getByRole("button", { name: "Locate rows" }).dblclick();
  await page.getByText("Located 5 rows in 1 case.").waitFor();
  await page.goto(`${url}/annotate/d/a`);
  await page.locator(".sheet:nth-child(2) .box[data-located]").click();
  await page.keyboard.press("Alt+ArrowDown");
  await count(".box[data-located]").toBe(4);
  await eventually(() => truth("a").parameters[4].page).toBe(2);
  expect(truth("a").parameters.map(({ bbox }: any) => bbox.locatedOnPage)).toEqual([
    1,
    1,
    1,
    1,
    undefined,
  ]);

  await runCli(["report", runId, "--format", "html", "--out", "r.html"], { cwd: directory });
  const report = await openPage(`${pathToFileURL(join(directory, "r.html"))}#tab=cases`);
  await eventually(() => report.locator(".row-box[data-located]").count()).toBe(9);

  // An answer with no boxes, for a document with no labels.
  write({ "datasets/d/b.pdf": await smallReport() });
  await cliIn(directory)("run --dataset d --strategy local --case b --include-unlabelled");
  const later = listRuns(workspace).runs.find(({ id }) => id !== runId)?.id;
  const results = `results/${later}/raw-results.jsonl`;
  const result = JSON.parse(read(results), (key, value) => (key === "bbox" ? undefined : value));
  write({ [results]: `${JSON.stringify(result)}\n` });
  await page.goto(`${url}/review/${later}?case=b`);
  await page.getByText("This case has no verified labels").waitFor();
  await count(".row-box[data-located]").toBe(5);
});
