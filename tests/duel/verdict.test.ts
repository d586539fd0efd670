import { expect, onTestFinished, test } from "vitest";
import { openDuel } from "../../src/project/duel/open-duel.ts";
import { startServer } from "../../src/server/start-server.ts";
import { writeFiles } from "../support/temporary-directory.ts";
import {
  duelWorkspace,
  many,
  POTASSIUM,
  row,
  TRUTH,
  truthfully,
  withPotassium,
} from "./duel-workspace.ts";

const A_SLIPS = many(40, () => ({ a: withPotassium("41"), b: TRUTH }));

test("the budget ends with a whole document, and the gate follows the verdict", async () => {
  const { workspace, cli } = await duelWorkspace(many(40, () => ({ a: TRUTH.slice(2), b: TRUTH })));
  const duel = await openDuel(workspace, ["a", "b"], { budget: 19 });
  const questions = duel.questions();
  expect(questions).toHaveLength(20);
  duel.rule(truthfully(questions.slice(0, 3)), "Ana");
  expect(duel.verdict()).toMatchObject({
    verdict: "pending",
    ruled: 3,
    countedDocuments: 1,
    left: 17,
  });
  const early = await cli("gate b --duel a");
  expect([early.code, early.stdout]).toEqual([
    3,
    expect.stringContaining("17 rulings still to ask"),
  ]);

  duel.rule(truthfully(questions), "Ana");
  const { verdict, difference, low, high } = duel.verdict();
  expect([verdict, difference]).toEqual(["better", 0.5]);
  expect(low).toBeGreaterThan(0);
  expect(high).toBeGreaterThan(0.5);
  expect(duel.questions()).toEqual([]);
  expect((await cli("gate b --duel a")).code).toBe(0);
  expect((await cli("gate a --duel b")).code).toBe(1);
  // No label shows a critical error, which is not to say that there is none.
  expect((await cli("gate b --duel a --max critical=0")).code).toBe(1);
});

test("rulings that were picked out of turn do not count", async () => {
  const { workspace } = await duelWorkspace(A_SLIPS);
  const duel = await openDuel(workspace, ["a", "b"]);
  duel.rule(truthfully(duel.questions().slice(1)), "Ana");
  expect(duel.verdict()).toMatchObject({ ruled: 39, countedDocuments: 0, verdict: "pending" });
  duel.rule(truthfully(duel.questions()), "Ana");
  expect(duel.verdict()).toMatchObject({ countedDocuments: 40, verdict: "better" });
});

test("once ruling has begun, neither a lower budget nor another seed buys a verdict", async () => {
  const { workspace, cli } = await duelWorkspace(A_SLIPS);
  const duel = await openDuel(workspace, ["a", "b"]);
  duel.rule(truthfully(duel.questions(8)), "Ana");
  expect((await cli("duel a b --budget 8 --json")).json()).toMatchObject({
    verdict: "unclear",
    left: 0,
  });
  expect((await cli("duel a b --json")).json().budget).toBe(8);
  expect(await cli("gate b --duel a")).toMatchObject({
    code: 3,
    stdout: expect.stringContaining("Set it back to 300"),
  });
  expect((await cli("duel a b --seed 2")).stderr).toContain("a second try at a verdict");
  expect((await cli("duel a b --budget 400")).stderr).toContain("raised after ruling began");

  const planned = await openDuel((await duelWorkspace(A_SLIPS)).workspace, ["a", "b"], {
    budget: 8,
  });
  planned.rule(truthfully(planned.questions()), "Ana");
  expect(planned.verdict().verdict).toBe("better");
});

test("a duel that is closed and opened again keeps its plan", async () => {
  const { workspace, cli } = await duelWorkspace(A_SLIPS);
  const duel = await openDuel(workspace, ["a", "b"], { budget: 30 });
  duel.rule(truthfully(duel.questions(8)), "Ana");
  const { url, close } = await startServer(workspace, { port: 0 });
  onTestFinished(close);
  const listed = async () => (await fetch(`${url}/api/duels`)).json();
  await fetch(`${url}/api/duels/${duel.id}`, { method: "DELETE" });
  expect(await listed()).toEqual([]);
  expect((await cli("duel a b --json")).json()).toMatchObject({ budget: 30, spent: 8 });
  expect(await listed()).toMatchObject([{ id: duel.id }]);
});

test("copies of one document are one draw", async () => {
  const copies = Object.keys(A_SLIPS).map((id) => [`datasets/day/${id}.pdf`, "the same"]);
  const { workspace } = await duelWorkspace(A_SLIPS, Object.fromEntries(copies));
  const duel = await openDuel(workspace, ["a", "b"]);
  expect(duel.questions()).toHaveLength(1);
  duel.rule(truthfully(duel.questions()), "Ana");
  expect(duel.verdict()).toMatchObject({ ruled: 40, difference: 0.25, verdict: "unclear" });
});

test("an unreadable row favours neither side, not even the one that left it out", async () => {
  const { workspace } = await duelWorkspace(
    many(30, () => ({ a: withPotassium("41"), b: TRUTH.slice(1) })),
  );
  const duel = await openDuel(workspace, ["a", "b"]);
  duel.rule(
    duel.questions().map(({ id }) => ({ id, unreadable: true })),
    "Ana",
  );
  const { low, high, critical, ...verdict } = duel.verdict();
  expect(verdict).toMatchObject({ verdict: "unclear", difference: 0, unreadable: 30 });
  expect([low, critical.difference]).toEqual([-high, 0]);
});

test("a failed document costs one ruling, and earns nothing by what the other side made up", async () => {
  const { workspace } = await duelWorkspace({
    crash: { a: null, b: [...TRUTH, row("Telephone", "555")] },
    same: { a: TRUTH, b: TRUTH },
  });
  const duel = await openDuel(workspace, ["a", "b"]);
  expect(duel.verdict()).toMatchObject({ differing: 5, left: 1 });
  duel.rule(truthfully(duel.questions()), "Ana");
  expect(duel.verdict().difference).toBeCloseTo(4 / 5 / 2);
});

test("more right rows do not pass the gate with more critical errors", async () => {
  const harmless = TRUTH.map((one) => (one === POTASSIUM ? one : { ...one, value: "4.9" }));
  const { workspace, cli } = await duelWorkspace(
    many(30, () => ({ a: harmless, b: withPotassium("41") })),
  );
  const duel = await openDuel(workspace, ["a", "b"]);
  duel.rule(truthfully(duel.questions()), "Ana");
  expect(duel.verdict()).toMatchObject({
    verdict: "better",
    critical: { verdict: "worse", difference: -0.25 },
  });
  const { code, stdout } = await cli("gate b --duel a");
  expect([code, stdout]).toEqual([1, expect.stringMatching(/FAIL +duel: critical errors/)]);
});

test("a verdict on rows does not pass the gate while critical errors lean against the run", async () => {
  const harmless = TRUTH.map((one) => (one === POTASSIUM ? one : { ...one, value: "4.9" }));
  const { workspace, cli } = await duelWorkspace(
    many(30, (index) => ({ a: harmless, b: index % 5 === 0 ? withPotassium("41") : TRUTH })),
  );
  const duel = await openDuel(workspace, ["a", "b"]);
  duel.rule(truthfully(duel.questions(70)), "Ana");
  expect(duel.verdict()).toMatchObject({ verdict: "better", critical: { verdict: "pending" } });
  expect((await cli("gate b --duel a")).code).toBe(3);
  duel.rule(truthfully(duel.questions()), "Ana");
  expect(duel.verdict().critical).toMatchObject({
    verdict: "unclear",
    difference: expect.closeTo(-0.05),
  });
  expect((await cli("gate b --duel a")).code).toBe(1);
});

test("an audit shows the errors that both make, and so each side's accuracy", async () => {
  const { workspace, directory } = await duelWorkspace(
    many(40, () => ({ a: withPotassium("41").slice(0, 3), b: TRUTH.slice(0, 3) })),
  );
  const duel = await openDuel(workspace, ["a", "b"], { audit: 5 });
  duel.rule(truthfully(duel.questions()), "Ana");
  const drawn = duel.state().audit.cases.map(({ caseId }) => caseId);
  const drafted = await duel.seedDrafts();
  expect([drafted.length, drafted.filter((id) => drawn.includes(id))]).toEqual([35, []]);
  const auditAfter = async (ids: string[]) => {
    for (const id of ids)
      writeFiles(directory, { [`datasets/day/${id}.truth.json`]: { parameters: TRUTH } });
    return (await openDuel(workspace, ["a", "b"])).state().audit;
  };
  expect(await auditAfter(drawn.slice(1))).toMatchObject({ sharedErrors: null, accuracy: null });
  const { sharedErrors, accuracy } = await auditAfter(drawn.slice(0, 1));
  expect(sharedErrors.estimate).toBe(0.25);
  expect(accuracy.map(({ estimate }) => estimate)).toEqual([expect.closeTo(0.5), 0.75]);
  expect(accuracy[1].low).toBeLessThan(0.7);
});
