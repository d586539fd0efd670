import { expect, test } from "vitest";
import { setUp, TRUTH } from "../langfuse/support.ts";
import { cliIn } from "../support/cli-in-process.ts";
import { samplePdf } from "../support/stand-ins/sample-report.ts";

const THEIRS = { tests: [{ label: "Hb", result: "13" }] };
const config = {
  schema: { type: "object" },
  mapping: { rows: "tests", name: "label", value: "result" },
};

test("push and pull follow each of their flags, or say why they cannot", async () => {
  const { cwd, langfuse, run, write, readJson } = await setUp(["a"]);
  const cli = cliIn(cwd, langfuse.environment);
  const warnings = async (command: string) =>
    (await cli(`langfuse ${command}`)).stderr.match(/^Warning: .*/gm)?.join() ?? "";
  const id = await run("local-text");

  expect(await warnings("push latest --images --comparator strict")).toBe("");
  expect(langfuse.media.size).toBe(1);
  expect(JSON.stringify([...langfuse.scores.values()])).toContain("strict comparator");
  expect(await warnings("push latest --images")).toContain("adds no pages to the 1 trace");
  expect(await warnings(`push ${id} --eval range`)).toContain("--eval has no effect");
  expect(await warnings("push --dataset d --as there --eval end-to-end --images")).toContain(
    "--images has no effect",
  );
  expect(langfuse.datasets.get("there").metadata).toEqual({ recbenchEval: "end-to-end" });

  expect(await warnings("pull there --field-mapping name=label")).toContain(
    "--field-mapping has no effect",
  );
  write({ "datasets/there/a.truth.json": { parameters: [] } });
  expect((await cli("langfuse pull there")).code).toBe(2);
  const forced = await cli("langfuse pull there --force --eval recognition --json");
  expect(forced.json().eval).toBe("recognition");
  expect(readJson("datasets/there/a.truth.json")).toMatchObject(TRUTH);

  langfuse.prompts.push({
    name: "theirs",
    version: 1,
    labels: ["production"],
    prompt: "?",
    config,
  });
  await cli("langfuse push --dataset d --as shaped --prompt langfuse:theirs");
  expect(langfuse.items.get("shaped-a").expectedOutput).toHaveProperty("tests");

  const input = { pdf: `data:application/pdf;base64,${(await samplePdf()).toString("base64")}` };
  langfuse.datasets.set("team", { id: "team" });
  langfuse.items.set("x", { id: "x", datasetName: "team", input, expectedOutput: THEIRS });
  expect((await cli("langfuse pull team")).code).toBe(2);
  for (const [name, flags] of [
    ["prompted", "--prompt langfuse:theirs"],
    ["mapped", "--field-mapping rows=tests,name=label,value=result"],
  ]) {
    expect(await warnings(`pull team --as ${name} ${flags}`)).toBe("");
    expect(readJson(`datasets/${name}/x.truth.json`).parameters).toMatchObject([{ name: "Hb" }]);
  }
});
