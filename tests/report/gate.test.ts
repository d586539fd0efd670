import { expect, test } from "vitest";
import { cases, POTASSIUM, ROWS, SODIUM, toyWorkspace } from "../support/toy-workspace.ts";

const CRITICAL = [{ ...POTASSIUM, value: "4,3" }, SODIUM];
const WRONG_UNIT = [POTASSIUM, { ...SODIUM, unit: "<g>" }];

test("a saved baseline is rescored alike, and drops, critical errors and minimums fail the gate", async () => {
  const workspace = toyWorkspace(cases(4, () => ({})));
  await workspace.score(
    "good",
    cases(4, () => ROWS),
  );
  await workspace.score("drop", { ...cases(4, () => ROWS), c1: WRONG_UNIT });
  await workspace.score("critical", { ...cases(4, () => ROWS), c2: CRITICAL });
  expect(await workspace.cli("gate good --save-baseline base.json")).toMatchObject({
    code: 0,
    stderr: expect.stringContaining("patient values"),
  });
  const code = async (flags: string) => (await workspace.cli(`gate ${flags}`)).code;

  expect(await workspace.cli("gate good --baseline base.json")).toMatchObject({
    code: 0,
    stderr: expect.stringMatching(/The baseline is the run \S+ itself/),
  });
  expect(await code("drop --baseline base.json --markdown gate.md --junit gate.xml")).toBe(1);
  expect(workspace.read("gate.md")).toMatch(/Rows that broke[\s\S]*c1 \| Natrium/);
  expect(workspace.read("gate.xml")).toMatch(/failures="1"[\s\S]*c1: Natrium: .*&#60;g&#62;/);
  expect(await code("drop --baseline good --max-drop 0.05")).toBe(0);
  expect(await code("critical --baseline base.json --max-drop 1")).toBe(1);
  expect(await code("drop --min unit_accuracy=0.9")).toBe(1);
  expect(await code("drop --min nonsense=0.9")).toBe(2);

  workspace.write({ "datasets/d/c1.truth.json": { parameters: WRONG_UNIT } });
  expect(await workspace.json("gate drop --baseline base.json")).toMatchObject({
    verdict: "pass",
    fixed: [{ caseId: "c1" }],
  });
});

test("missing cases and incomplete runs exit 3, and new cases are listed", async () => {
  const workspace = toyWorkspace({ a: {}, b: {}, c: { fail: "quota" } });
  await workspace.cli("run --dataset d --strategy echo --name one --limit 1");
  await workspace.cli("run --dataset d --strategy echo --name two --limit 2");
  await workspace.cli("run --dataset d --strategy echo --name stopped");
  expect(await workspace.json("gate two --baseline one")).toMatchObject({ newCases: ["b"] });
  expect(await workspace.json("gate one --baseline two", 3)).toMatchObject({ missingCases: ["b"] });
  expect((await workspace.cli("gate stopped --baseline two")).code).toBe(3);
  expect((await workspace.cli("gate two --baseline stopped")).code).toBe(2);
});

test("a run cannot excuse a large drop by being erratic", async () => {
  const truth = { parameters: [SODIUM] };
  const workspace = toyWorkspace(
    { a: { byRepeat: [[SODIUM], []] }, b: { byRepeat: [[SODIUM], []] } },
    { "datasets/d/a.truth.json": truth, "datasets/d/b.truth.json": truth },
  );
  await workspace.score("base", { a: [SODIUM], b: [SODIUM] });
  await workspace.cli("run --dataset d --strategy echo --repeat 2");
  expect(await workspace.json("gate latest --baseline base", 1)).toMatchObject({ newCritical: [] });
});

test("filters hide no missing case and shrink no baseline", async () => {
  const tagged = { tags: ["cbc"], parameters: ROWS };
  const workspace = toyWorkspace(
    cases(3, () => ({})),
    { "datasets/d/c1.truth.json": tagged, "datasets/d/c2.truth.json": tagged },
  );
  await workspace.score(
    "base",
    cases(3, () => ROWS),
  );
  await workspace.cli("run --dataset d --strategy echo --limit 1");
  expect(await workspace.json("gate latest --baseline base --tag cbc", 3)).toMatchObject({
    missingCases: ["c2"],
  });
  expect((await workspace.cli("gate latest --baseline base --limit 1")).code).toBe(0);
  expect(
    (await workspace.cli("gate base --baseline base --case c1 --save-baseline b.json")).code,
  ).toBe(2);
});

test("an old critical error masks no other, and suspect pairs are listed", async () => {
  const rows = (value: string, name: string) => [
    { ...POTASSIUM, value },
    { name, value: "1" },
  ];
  const workspace = toyWorkspace(
    { a: {} },
    { "datasets/d/a.truth.json": { parameters: rows("6,8", "Free T3") } },
  );
  await workspace.score("base", { a: rows("68", "Free T3") });
  await workspace.score("next", { a: rows("3,8", "Free T4") });
  expect(await workspace.json("gate next --baseline base", 1)).toMatchObject({
    newCritical: [{ label: "Kalium" }, { label: "Free T3" }],
    newSuspect: [{ label: "Free T3" }],
  });
});

test("neither a dead run nor an older one in place of a damaged latest passes", async () => {
  const workspace = toyWorkspace({ a: { fail: "crash" } });
  await workspace.score("base", { a: ROWS });
  const [{ id }] = (await workspace.json("run --dataset d --strategy echo", 3)).runs;
  expect((await workspace.cli("gate latest --save-baseline b.json")).code).toBe(3);
  workspace.write({ [`results/${id}/metadata.json`]: "{" });
  expect(await workspace.cli("gate latest --baseline base")).toMatchObject({
    code: 2,
    stderr: expect.stringContaining(id),
  });
});
