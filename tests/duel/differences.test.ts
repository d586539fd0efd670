import { expect, test } from "vitest";
import { openDuel } from "../../src/project/duel/open-duel.ts";
import {
  CALCIUM,
  duelWorkspace,
  GLUCOSE,
  many,
  POTASSIUM,
  row,
  TRUTH,
  UREA,
  withPotassium,
} from "./duel-workspace.ts";

test("rows agree by meaning, whatever their order, page, box or confidence", async () => {
  const respelt = TRUTH.toReversed().map((one) => ({
    ...one,
    value: one.value.replace(".", ","),
    unit: "mmol/L",
    range: "3.5–5.1",
    page: 2,
    confidence: 0.9,
  }));
  const { cli } = await duelWorkspace({
    one: { a: TRUTH.map((one) => ({ ...one, page: 1 })), b: respelt },
  });
  const state = (await cli("duel a b --json")).json();
  expect(state).toMatchObject({
    documents: 1,
    differing: 0,
    ruled: 0,
    verdict: "unclear",
    difference: 0,
  });
  expect((await cli("duel a b")).stdout).toContain("they agree on every row");
  expect((await cli("duel a b --comparator strict --json")).json().differing).toBe(4);
});

test("it shows patterns, slices and failures with no label, and compare and report point to it", async () => {
  const { cli } = await duelWorkspace(
    {
      ...many(3, () => ({ a: TRUTH, b: withPotassium("41") })),
      lost: { a: TRUTH, b: TRUTH.slice(1) },
      crash: { a: null, b: TRUTH },
      same: { a: TRUTH, b: TRUTH },
    },
    { "datasets/day/crash.truth.json": { unlabelled: true, kind: "photo" } },
  );
  const state = (await cli("duel a b --json")).json();
  expect(state).toMatchObject({
    documents: 6,
    differingDocuments: 5,
    differing: 8,
    rows: 24,
    verdict: "pending",
  });
  expect(
    state.patterns.map(({ description, count, critical }) => [description, count, critical]),
  ).toEqual([
    ['In the value, "." is dropped', 3, 3],
    ["Single rows are missed", 1, 0],
  ]);
  expect(state.slices).toMatchObject([{ dimension: "kind", value: "photo", failed: [1, 0] }]);
  expect(state.failures).toMatchObject([{ run: "A", cases: 1, example: { caseId: "crash" } }]);
  expect((await cli("duel a b")).stdout).toContain("Errors that both make are unseen");

  const refusal = await cli("compare a b");
  expect(refusal.code).toBe(2);
  expect(refusal.stderr).toContain(`recbench duel ${state.a.id} ${state.b.id}`);
  const report = await cli("report a b");
  expect(report.stderr).toContain("A duel can use the 6 cases without labels");
  expect(report.stdout).not.toMatch(/Critical|suspect/);
});

test("questions tell nothing of the side, and are the same whichever run is named first", async () => {
  const { workspace } = await duelWorkspace(
    many(40, (index) => ({
      a: TRUTH.map((one) => ({ ...one, confidence: 1, engine: "a" })),
      b: [{ ...POTASSIUM, value: `${index}` }, CALCIUM, GLUCOSE, UREA],
    })),
  );
  const questions = (await openDuel(workspace, ["a", "b"])).questions();
  expect(JSON.stringify(questions)).not.toMatch(/confidence|engine/);
  const onTheLeft = questions.filter(({ options }) => options[0].value === "4.1").length;
  expect(onTheLeft).toBeGreaterThan(10);
  expect(onTheLeft).toBeLessThan(30);
  expect((await openDuel(workspace, ["b", "a"])).questions()).toEqual(questions);

  const idsOf = (list) => list.map(({ caseId }) => caseId);
  const reseeded = (await openDuel(workspace, ["a", "b"], { seed: 5 })).questions();
  expect(idsOf(reseeded)).not.toEqual(idsOf(questions));
  expect(idsOf(reseeded).sort()).toEqual(idsOf(questions).sort());
});

test("a renamed row is one question, a doubled one says so, and a date counts from either side", async () => {
  const dated = [
    { ...POTASSIUM, date: "2024-01-01" },
    { ...CALCIUM, date: "2024-02-01" },
  ];
  const { workspace } = await duelWorkspace({
    renamed: { a: [row("Sodium", "139.5"), UREA], b: [row("Chloride", "139.5"), UREA] },
    doubled: { a: TRUTH, b: [...TRUTH, UREA] },
    undated: { a: [POTASSIUM, CALCIUM], b: dated },
  });
  for (const runs of [
    ["a", "b"],
    ["b", "a"],
  ] as const) {
    const questions = (await openDuel(workspace, runs)).questions();
    const of = (id) => questions.filter(({ caseId }) => caseId === id);
    expect(of("renamed")).toMatchObject([{ fields: ["name"] }]);
    expect(of("doubled")).toMatchObject([{ isRepetition: true }]);
    expect(of("undated")).toMatchObject([{ fields: ["date"] }, { fields: ["date"] }]);
  }
});

test("with several runs it ranks the unlabelled documents, and says that they are no fair sample", async () => {
  const { cli } = await duelWorkspace(
    {
      easy: { a: TRUTH, b: TRUTH, c: TRUTH },
      middling: { a: TRUTH, b: TRUTH, c: [] },
      hard: { a: TRUTH, b: withPotassium("1"), c: withPotassium("2") },
      labelled: { a: TRUTH, b: [], c: [UREA] },
    },
    { "datasets/day/labelled.truth.json": { parameters: TRUTH } },
  );
  expect((await cli("duel a b c --json")).json().worthLabelling).toEqual([
    { caseId: "hard", pairs: 3, rows: 3 },
    { caseId: "middling", pairs: 2, rows: 8 },
  ]);
  expect((await cli("duel a b c")).stdout).toContain("no fair sample");
  expect((await cli("duel a b c --budget 5")).stderr).toContain(
    "--budget is for a duel between two runs",
  );
  expect((await cli("duel a a")).stderr).toContain("is named twice");
});
