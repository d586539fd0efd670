import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { cliIn } from "../support/cli-in-process.ts";
import { samplePdf } from "../support/stand-ins/sample-report.ts";
import { temporaryDirectory } from "../support/temporary-directory.ts";
import { SODIUM } from "../support/toy-workspace.ts";

async function setUp() {
  const pdf = await samplePdf();
  const cwd = temporaryDirectory({
    "scans/a.pdf": pdf,
    "labels/a.csv": "What;Value;Low;High;Date\nHb;13;1,200;20;01/02/2024",
    "labels/b.csv": "Test;Value;Range\nHb;13;12 - 17",
    "labels/a.truth.json": { status: "verified", language: "hu", kind: null, parameters: [SODIUM] },
    "items.jsonl": {
      id: "x",
      input: { pdf: `data:application/pdf;base64,${pdf.toString("base64")}` },
    },
  });
  const read = (path: string) => readFileSync(join(cwd, path), "utf8");
  return {
    cwd,
    read,
    cli: cliIn(cwd),
    files: (dataset: string) => readdirSync(join(cwd, "datasets", dataset)).sort(),
    truth: (path: string) => JSON.parse(read(`datasets/${path}.truth.json`)),
  };
}

test("import and export follow each of their flags", async () => {
  const { cwd, cli, read, files, truth } = await setUp();
  const reading = "labels/a.csv --documents scans --field-mapping name=What --decimal-mark ,";
  const describing = "--language de --kind scan --tag x --tag y --labelled-by Ann --draft";
  await cli(`dataset import d ${reading} --date-order mdy ${describing} --yes`);
  expect(files("d")).toEqual([".dataset.json", "a.pdf", "a.truth.json"]);
  expect(truth("d/a")).toMatchObject({
    ...{ language: "de", kind: "scan", tags: ["x", "y"], labelledBy: "Ann", status: "draft" },
    parameters: [{ name: "Hb", range: "1,200 - 20", date: "2024-01-02" }],
  });
  expect(
    (await cli("dataset import d labels/a.csv --field-mapping name=What --date-order dmy")).stderr,
  ).toContain("--decimal-mark");
  expect((await cli(`dataset import d ${reading} --date-order dmy`)).code).toBe(2);
  await cli(`dataset import d ${reading} --date-order dmy --force`);
  expect(truth("d/a").parameters[0].date).toBe("2024-02-01");
  expect((await cli("dataset import d labels/b.csv")).code).toBe(2);
  await cli("dataset import d labels/b.csv --allow-missing");
  expect(files("d")).toContain("b.truth.json");

  const own = await cli("dataset import own labels/a.truth.json --draft --kind scan --language de");
  expect(truth("own/a")).toMatchObject({ status: "draft", kind: "scan", language: "hu" });
  expect(own.stderr).toContain("--language does not apply to a, where the files say otherwise");

  await cli("dataset export d --out out.txt --prompt-name mine");
  expect(JSON.parse(read("out.txt")).input.promptName).toBe("mine");
  expect((await cli("dataset export d --out out.txt --format csv")).code).toBe(2);
  await cli("dataset export d --out out.txt --format csv --force");
  expect(read("out.txt")).toMatch(/^.*name.*value/);
  expect((await cli("dataset check d --eval end-to-end --json")).json().eval).toBe("end-to-end");

  await cli("score --dataset d --predictions scans --name one");
  const before = readdirSync(cwd, { recursive: true });
  for (const change of [
    "dataset remove d --case a",
    "dataset rename d e",
    "dataset delete d",
    "runs rename one two",
    "runs delete one",
  ]) {
    expect((await cli(`${change} --yes --dry-run`)).stdout, change).toContain("Dry run");
  }
  expect(readdirSync(cwd, { recursive: true })).toEqual(before);
  expect((await cli("list runs --json")).json()).toMatchObject([{ name: "one" }]);
});

test("generate follows each of its flags", async () => {
  const { cli, read, files, truth } = await setUp();
  const flags = "--count 1 --language en --layout grid --max-results 8";
  const made = await cli(
    `generate g ${flags} --kind digital --kind scan --severity light --same-report`,
  );
  expect(made.stderr).not.toContain("Warning");
  const [digital, scan] = [truth("g/0001-en-digital"), truth("g/0001-en-scan")];
  const values = ({ parameters }: any) => parameters.map(({ value }: any) => value);
  expect(scan.tags).toEqual(["layout:grid", "severity:light", "synthetic"]);
  expect(values(scan)).toEqual(values(digital));
  expect(values(scan)).toHaveLength(8);
  expect(files("g").filter((name) => name !== ".dataset.json")).toHaveLength(4);

  const seeded = async (seed: number) => {
    await cli(`generate r --eval range --count 3 --seed ${seed} --force`);
    return read("datasets/r/cases.jsonl");
  };
  expect(await seeded(5)).toBe(await seeded(5));
  expect(await seeded(5)).not.toBe(await seeded(6));
});

test("a flag that cannot apply is warned of, and the command goes on", async () => {
  const { cli, cwd } = await setUp();
  const json = "dataset import r labels/b.csv --eval range --decimal-mark .";
  const generate = "generate g --force --language en";
  for (const [command, flags, warning] of [
    [json, "--documents scans --allow-missing", "--documents, --allow-missing have no effect"],
    ["dataset import d labels/a.truth.json", "--date-order dmy", "--date-order has no effect"],
    ["dataset import d items.jsonl", "--allow-missing", "the items hold their documents"],
    ["dataset import d items.jsonl", "--draft --tag x", "--draft has no effect: there is no label"],
    ["dataset import d items.jsonl", "--tag y", "--tag has no effect: no label is imported"],
    ["dataset export d --format csv", "--prompt-name mine", "--prompt-name has no effect"],
    ["dataset export r", "--prompt-name mine", "--prompt-name has no effect"],
    ["dataset export r --json", "--force", "--force has no effect"],
    ["dataset export d --format csv", "--json", "--json has no effect"],
    [`${generate} --count 1`, "--severity heavy", "--severity has no effect"],
    [`${generate} --params-per-page 5`, "--max-results 9", "--max-results has no effect"],
    [`${generate} --pages 1`, "--kind digital,scan", "No case has the kind scan"],
    [`${generate} --eval range --count 1`, "--language de", "No case has the language de"],
  ] as const) {
    expect.soft((await cli(command)).stderr, command).not.toMatch(/no effect|No case has/);
    expect
      .soft(await cli(`${command} ${flags}`), `${command} ${flags}`)
      .toMatchObject({ code: 0, stderr: expect.stringContaining(warning) });
  }
  expect(existsSync(join(cwd, "datasets/d/x.pdf"))).toBe(true);
});
