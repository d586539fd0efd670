import { rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { defineEval, documentSchema, z } from "../../src/index.ts";
import { cliIn } from "../support/cli-in-process.ts";
import { serveWorkspace } from "../support/server.ts";
import { smallReport } from "../support/small-report.ts";
import { temporaryDirectory, writeFiles } from "../support/temporary-directory.ts";

const pdf = await smallReport();
const letterhead = defineEval({
  evalId: "letterhead",
  version: "1",
  inputSchema: documentSchema,
  outputSchema: z.object({ laboratory: z.string() }),
  primaryScore: "right",
  scores: { right: { label: "Right", direction: "higher", failed: 0 } },
  evaluate: (output, truth) => ({
    metrics: { right: Number(output.laboratory === truth.laboratory) },
    verdicts: [],
  }),
  metricsToScores: ({ right = 0 }) => ({ right }),
  strategies: [],
});

test("a label is checked by its dataset's eval, whether that is recorded or guessed", async () => {
  const { call, directory } = await serveWorkspace(
    { "datasets/older/a.pdf": pdf },
    { config: { evals: [letterhead] } },
  );
  await call("POST", "/datasets", { name: "heads", eval: "letterhead" });
  await call("POST", "/datasets", { name: "rows" });
  writeFiles(directory, { "datasets/heads/a.pdf": pdf, "datasets/rows/a.pdf": pdf });
  async function save(dataset: string, expectedOutput: object) {
    const route = `/datasets/${dataset}/cases/a/label`;
    const baseRevision = (await call("GET", route)).body.revision;
    return (await call("PUT", route, { label: { expectedOutput }, baseRevision })).body.error;
  }
  const evals = async (dataset: string) => (await call("GET", `/datasets/${dataset}`)).body.evals;

  expect(await save("heads", { parameters: [] })).toContain('"laboratory"');
  expect(await save("rows", { laboratory: "Nord" })).toContain('"parameters"');
  // Rules for lab rows would refuse this date.
  const own = { laboratory: "Nord", parameters: [{ name: "x", value: "1", date: "soon" }] };
  expect(await save("heads", own)).toBeUndefined();
  expect(await save("rows", own)).toContain('the date "soon"');
  expect(await save("older", { laboratory: "Nord" })).toBeUndefined();
  expect(await save("older", { parameters: [] })).toContain('"laboratory"');

  expect((await evals("heads"))[0]).toBe("letterhead");
  expect(await evals("older")).toEqual(["letterhead"]);
  expect(await save("rows", { parameters: [] })).toBeUndefined();
  expect(await evals("rows")).toEqual(["recognition", "end-to-end"]);
  expect((await call("POST", "/datasets", { name: "codes", eval: "loinc" })).status).toBe(400);
});

test("commands take the eval that a dataset records, and recognition wherever that fits", async () => {
  const cwd = temporaryDirectory({ "names.csv": "name,unit\nKalium,mmol/l\n" });
  const cli = cliIn(cwd);
  const evalOf = async (command: string) => (await cli(`${command} --json`)).json().eval;
  await cli("generate ranges --eval range --count 2");
  expect((await evalOf("run --dataset ranges --strategy local")).evalId).toBe("range");
  await cli("dataset import codes names.csv --eval loinc");
  expect(await evalOf("dataset check codes")).toBe("loinc");
  expect(await evalOf("dataset draft codes --strategy local")).toBe("loinc");

  await cli("generate chain --eval end-to-end --count 1 --kind digital --pages 1");
  expect(await evalOf("dataset check chain")).toBe("end-to-end");
  expect(await evalOf("dataset draft chain --strategy local-text")).toBe("recognition");
  rmSync(join(cwd, "datasets/chain/.dataset.json"));
  expect(await evalOf("dataset check chain")).toBe("recognition");
});
