import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { poolUsage } from "../../src/documents/workers/worker-pool.ts";
import { checkPrinted, extract, locateRows, openWorkspace } from "../../src/index.ts";
import { evaluate } from "../scoring/evaluate.ts";
import { cliIn } from "../support/cli-in-process.ts";
import { drawTableImage } from "../support/documents.ts";
import { SMALL_ROWS, smallReport } from "../support/small-report.ts";
import { temporaryDirectory } from "../support/temporary-directory.ts";

test("a scan that `local` has read is not read again, and is checked the same without the cache", async () => {
  const image = await (await drawTableImage()).rotate(3, { background: "white" }).png().toBuffer();
  const directory = temporaryDirectory({ "scan.png": image });
  const [workspace, path] = [await openWorkspace(directory), join(directory, "scan.png")];
  const rows = [
    { name: "Sodium", value: "141", unit: "mmol/L" },
    { name: "Creatinine", value: "0.97", unit: "mg/dL" },
  ];
  const afresh = await checkPrinted(path, rows);
  expect(afresh.map(({ score }) => score)).toEqual([1, 0.2]);
  await extract(workspace, path, { strategy: "local", cache: false });
  expect(existsSync(join(directory, ".cache/words"))).toBe(false);

  await extract(workspace, path, { strategy: "local" });
  const { tasksDone } = poolUsage;
  expect(await checkPrinted(path, rows, { workspace })).toEqual(afresh);
  const [first, second] = await locateRows(path, rows, { workspace });
  expect(poolUsage.tasksDone).toBe(tasksDone);
  expect(second?.box.y).toBeGreaterThan(first?.box.y ?? 1);
});

test("dataset locate adds marked boxes and nothing else, and no report notices", async () => {
  const [sodium, potassium, glucose, , ferritin] = SMALL_ROWS;
  const parameters = [
    sodium,
    { ...potassium, bbox: undefined },
    { ...glucose, bbox: undefined, page: 2 },
    { ...ferritin, bbox: undefined, page: undefined },
  ];
  const cwd = temporaryDirectory({
    "datasets/d/a.pdf": await smallReport(),
    "datasets/d/a.truth.json": { tags: ["x"], parameters },
    "datasets/d/b.pdf": "no PDF",
    "datasets/d/b.truth.json": { status: "draft", parameters },
  });
  const cli = cliIn(cwd);
  const read = () => readFileSync(join(cwd, "datasets/d/a.truth.json"), "utf8");
  const before = read();
  await cli("run --dataset d --strategy local-text");
  const report = await cli("report --dataset d --format csv");
  expect(report.stdout).toContain("local-text");

  const dry = await cli("dataset locate d --dry-run");
  expect(dry.stdout).toBe(
    "Would locate 2 rows in 1 case. 1 row could not be found.\n  a: Glucose\n",
  );
  expect(dry).toMatchObject({
    code: 3,
    stderr: expect.stringContaining("Skipped b: b.pdf is not"),
  });
  expect(read()).toBe(before);

  expect((await cli("dataset locate d --tag x")).code).toBe(0);
  const located = read();
  const at = (y: number, locatedOnPage: number) =>
    expect.objectContaining({ x: expect.closeTo(0.1), y: expect.closeTo(y), locatedOnPage });
  expect(JSON.parse(located)).toEqual({
    formatVersion: 1,
    tags: ["x"],
    parameters: [
      sodium,
      { ...potassium, bbox: at(0.3, 1) },
      parameters[2],
      { ...parameters[3], bbox: at(0.25, 2) },
    ],
  });
  const after = await cli("report --dataset d --format csv");
  expect([after.stdout, after.stderr]).toEqual([report.stdout, report.stderr]);
  expect((await cli("dataset locate d --case a")).stdout).toContain("No label was changed.");
  expect(read()).toBe(located);

  expect((await cli("dataset history d --case a")).stdout).toContain("Locating rows");
  await cli("dataset restore d --case a --to 1");
  expect(read()).toBe(before);

  const words = join(cwd, ".cache/words");
  expect(readdirSync(words)).toHaveLength(1);
  await cli("dataset remove d --case a --yes");
  expect(readdirSync(words)).toEqual([]);
});

test("a located box enters no box score, on either side", () => {
  const [drawn] = SMALL_ROWS;
  const located = { ...drawn, bbox: { ...drawn?.bbox, locatedOnPage: 1 } };
  const metricsOf = (predicted: any, expected: any) => evaluate([expected], [predicted]).metrics;
  const boxless = metricsOf({ ...drawn, bbox: null }, drawn);
  expect(metricsOf(drawn, drawn)).not.toEqual(boxless);
  expect([metricsOf(located, drawn), metricsOf(drawn, located)]).toEqual([boxless, boxless]);
});
