import { expect, test } from "vitest";
import { resolveComparator } from "../../src/core/comparator.ts";
import { buildBundle } from "../../src/evals/fhir/strategies/build-bundle.ts";
import {
  defineStrategy,
  type ExtraScore,
  gateRun,
  openWorkspace,
  type PairedCase,
  runAndReport,
} from "../../src/index.ts";
import { buildRegistry } from "../../src/project/build-registry.ts";
import { scoreCase } from "../../src/report/score-case.ts";
import { RunScorer } from "../../src/results/run-scorer.ts";
import { temporaryDirectory } from "../support/temporary-directory.ts";

const HB = { name: "Hemoglobin", value: "13", method: "photometry" };
const SODIUM = { name: "Sodium", value: "140", method: "ISE" };
const TSH = { name: "TSH", value: "2.1" };

async function scoreWith(extra: Partial<ExtraScore>, data: object) {
  const extraScores = [{ id: "mine", score: () => 1, ...extra }];
  const definition = await buildRegistry({ extraScores }).getEval(extra.eval ?? "recognition");
  return scoreCase(definition, resolveComparator(definition.comparators, undefined), data).scores;
}

async function seenBy(evalId: string, data: object) {
  let seen: PairedCase | undefined;
  function score(paired: PairedCase) {
    seen = paired;
    return true;
  }
  expect(await scoreWith({ eval: evalId, score }, data)).toMatchObject({ mine: 1 });
  return seen;
}

test.each(["recognition", "end-to-end"])("%s gives its rows with their own keys", async (id) => {
  const truth = { parameters: [SODIUM, HB] };
  const output = { parameters: [{ ...HB, confidence: 0.9 }, TSH] };
  expect(await seenBy(id, { truth, output })).toMatchObject({
    pairs: [{ truth: HB, predicted: { confidence: 0.9 }, verdict: { label: "Hemoglobin" } }],
    missed: [SODIUM],
    invented: [TSH],
  });
});

test("a single answer is one pair, and a result is paired with its Observation", async () => {
  const [truth, output] = [{ code: "718-7" }, { code: "1-1", confidence: 0.2 }];
  expect((await seenBy("loinc", { truth, output, input: HB }))?.pairs).toMatchObject([
    { truth, predicted: output, verdict: { outcome: "wrong" } },
  ]);
  const data = { truth: {}, input: { results: [SODIUM, HB] } };
  expect(
    await seenBy("fhir", { ...data, output: buildBundle({ results: [HB, TSH] }) }),
  ).toMatchObject({
    pairs: [{ truth: HB, predicted: { resourceType: "Observation", code: { text: HB.name } } }],
    missed: [SODIUM],
    invented: [{ code: { text: "TSH" } }],
  });
});

const RIGHT = { truth: { parameters: [HB] }, output: { parameters: [HB] } };

test("a failed case scores worst, and null leaves the score out", async () => {
  const failed = { truth: RIGHT.truth };
  expect((await scoreWith({ score: () => Number.NaN }, failed)).mine).toBe(0);
  expect((await scoreWith({ direction: "lower", score: () => 0 }, failed)).mine).toBe(1);
  expect(await scoreWith({ score: () => null }, RIGHT)).not.toHaveProperty("mine");
});

test.each<[any, string]>([
  [{ score: () => 0 / 0 }, 'the score "mine" gave NaN'],
  [{ score: () => 2 }, "gave 2"],
  [{ score: () => {} }, "gave undefined"],
  [{ score: async () => 1 }, "gave a promise"],
  [{ score: ({ missed }: any) => missed[0].name }, 'the score "mine" threw "Cannot read'],
  [{ id: "f1" }, 'already has a figure called "f1"'],
  [{ id: "cost" }, 'already has a figure called "cost"'],
  [{ label: "Recall" }, "another label"],
  [{ eval: "lonic" }, "expected one of recognition"],
])("%o is refused", async (extra, message) => {
  await expect(scoreWith(extra, RIGHT)).rejects.toThrow(message);
});

test("a stored run gets the score, fresh after any edit, and the gate bounds it", async () => {
  const directory = temporaryDirectory({
    "datasets/d/a.pdf": "a",
    "datasets/d/a.truth.json": { parameters: [HB, SODIUM] },
  });
  const strategies = [defineStrategy({ id: "half", run: () => ({ parameters: [HB] }) })];
  const before = await openWorkspace(directory, { config: { strategies } });
  const { runs } = await runAndReport(before, { dataset: "d", strategies: ["half"] });

  let weight = 1;
  const score = ({ pairs, missed }: PairedCase) =>
    (weight * pairs.length) / (pairs.length + missed.length);
  const config = { extraScores: [{ id: "found", score }] };
  const workspace = await openWorkspace(directory, { config });
  const definition = await workspace.registry.getEval("recognition");
  const comparator = resolveComparator(definition.comparators, undefined);
  const listed = () =>
    new RunScorer(workspace, definition, { comparator, detail: "scores" }).score(runs[0]?.id ?? "")
      .cases[0]?.scores.found;
  expect(listed()).toBe(0.5);
  weight = 0.5;
  expect(listed()).toBe(0.25);
  const verdictAt = async (found: number) =>
    (await gateRun(workspace, "latest", { policy: { min: { found } } })).verdict;
  expect([await verdictAt(0.2), await verdictAt(0.3)]).toEqual(["pass", "regression"]);
  weight = Number.NaN;
  expect(listed).toThrow(/gave NaN.*The case is "a"/);
});
