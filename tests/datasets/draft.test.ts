import { writeFileSync } from "node:fs";
import { expect, test } from "vitest";
import { defineStrategy } from "../../src/core/define.ts";
import { CaseFailure } from "../../src/core/failure.ts";
import type { StrategyDefinition } from "../../src/core/strategy.ts";
import { casesToDraft, type DraftOptions, draftLabels } from "../../src/datasets/draft-labels.ts";
import { resolveStrategy } from "../../src/runner/resolve-strategy.ts";
import { startLoopback } from "../support/stand-ins/loopback.ts";
import { workspaceWith } from "./support.ts";

async function draft(
  { workspace, open }: Awaited<ReturnType<typeof workspaceWith>>,
  evalId: string,
  spec: string,
  options: DraftOptions = { concurrency: 1 },
) {
  const strategy = await resolveStrategy(workspace, evalId, spec);
  const definition = await workspace.registry.getEval(evalId);
  const wanted = casesToDraft(definition, open(), {});
  return draftLabels({ workspace, definition, strategy }, open(), wanted, options);
}

test("drafts the documents that have no label, and never one that has or gets one", async () => {
  const parameters = [{ name: "K", value: "5" }];
  const mine = defineStrategy({
    id: "mine",
    async run({ name }: { name: string }) {
      if (name === "c.pdf") writeFileSync(w.path("datasets/d/c.truth.json"), '{"parameters":[]}');
      if (name === "d.pdf") throw new CaseFailure("truncated", "Cut off.");
      if (name === "e.pdf") throw new CaseFailure("key", "Bad key.");
      return { parameters: [{ ...parameters[0], confidence: 0.4 }], status: "verified" };
    },
  });
  const documents = Object.fromEntries([..."abcdef"].map((id) => [`datasets/d/${id}.pdf`, id]));
  const w = await workspaceWith(
    { ...documents, "datasets/d/b.truth.json": { status: "draft", parameters: [] } },
    { strategies: [mine] },
  );
  expect(await draft(w, "recognition", "mine")).toMatchObject({
    drafted: ["a"],
    overtaken: ["c"],
    failed: [{ id: "d" }, { id: "e" }],
    left: 1,
  });
  const { a, b, c, d } = w.labels();
  expect(a).toEqual({
    expectedOutput: { parameters },
    metadata: { status: "draft", seededBy: "mine" },
  });
  expect([b, c, d].map(({ expectedOutput }) => expectedOutput?.parameters)).toEqual([
    [],
    [],
    undefined,
  ]);
});

test("drafts a JSON case in the shape of the truth, and leaves the other lines as they are", async () => {
  const labelled = '{ "id": "a", "input": {"name": "Natrium"}, "expectedOutput": {"code": null} }';
  const open = { id: "b", input: { name: "Kalium", unit: "mmol/l" }, metadata: { tags: ["t"] } };
  const w = await workspaceWith({
    "datasets/d/cases.jsonl": `${labelled}\n${JSON.stringify(open)}\n`,
  });
  await draft(w, "loinc", "local");
  expect(w.text("datasets/d/cases.jsonl").split("\n")[0]).toBe(labelled);
  expect(w.labels().b).toEqual({
    expectedOutput: { code: "2823-3" },
    metadata: { tags: ["t"], status: "draft", seededBy: "local" },
  });
});

test("stops at its budget, goes on from there, and refuses a budget that it cannot keep", async () => {
  const url = await startLoopback(() => ({ body: { parameters: [] } }));
  const w = await workspaceWith(
    Object.fromEntries([..."abcde"].map((id) => [`datasets/d/${id}.pdf`, `%PDF-${id}`])),
  );
  const options = { concurrency: 4, maxCostUsd: 2 };
  await expect(draft(w, "recognition", `http:url=${url}`, options)).rejects.toThrow(/is unknown/);
  const priced = `http:url=${url},costUsd=1`;
  expect(await draft(w, "recognition", priced, options)).toMatchObject({
    drafted: ["a", "b"],
    failed: [],
    left: 3,
    costUsd: 2,
    stopReason: "The budget of $2 is spent.",
  });
  expect(await draft(w, "recognition", priced)).toMatchObject({ left: 0, costUsd: 3 });
});

test("passes on the strategy's warnings, and keeps them out of the label", async () => {
  const doubter: StrategyDefinition = {
    id: "doubter",
    description: "Warns of every document",
    family: "custom",
    prepare: () => ({
      async run(_input, context) {
        context.warn("Page 1 is blurred.");
        return { parameters: [] };
      },
    }),
  };
  const w = await workspaceWith({ "datasets/d/a.pdf": "a" }, { strategies: [doubter] });
  const { warnings } = await draft(w, "recognition", "doubter");
  expect(warnings).toEqual([{ id: "a", message: "Page 1 is blurred." }]);
  expect(w.text("datasets/d/a.truth.json")).not.toContain("blurred");
});
