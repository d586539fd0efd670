import { existsSync, readdirSync, readFileSync, renameSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { openDuel } from "../../src/project/duel/open-duel.ts";
import { sha256 } from "../../src/store/hash.ts";
import { cliIn } from "../support/cli-in-process.ts";
import { temporaryDirectory, writeFiles } from "../support/temporary-directory.ts";
import {
  CALCIUM,
  duelWorkspace,
  many,
  POTASSIUM,
  row,
  TRUTH,
  truthfully,
  withPotassium,
} from "./duel-workspace.ts";

const ONE = { one: { a: withPotassium("41"), b: TRUTH } };
const readJson = (...parts: string[]) => JSON.parse(readFileSync(join(...parts), "utf8"));

test("a script rules through files, and a ruling is kept by the document's hash with who made it", async () => {
  const { cli, directory } = await duelWorkspace(ONE);
  const { questions } = (await cli("duel a b --questions 5")).json();
  expect(questions).toMatchObject([
    { caseId: "one", options: [{ name: "Potassium" }, { name: "Potassium" }] },
  ]);
  writeFiles(directory, { "r.json": truthfully(questions) });
  for (const _ of ["once", "again"]) {
    const state = (await cli("duel a b --rulings r.json --by Script")).json();
    expect(state).toMatchObject({ differing: 1, ruled: 1, difference: 0.25, verdict: "unclear" });
    expect(state.critical.difference).toBe(0.25);
  }
  const folder = join(directory, "datasets/day/.rulings", sha256("one"));
  expect(readdirSync(folder).map((name) => readJson(folder, name))).toMatchObject([
    { formatVersion: 1, by: "Script", document: sha256("one") },
  ]);
  expect(readdirSync(join(directory, "datasets/day")).sort()).toEqual([".rulings", "one.pdf"]);
  expect((await cli("duel b a --json")).json().difference).toBe(-0.25);

  await cli("dataset remove day --case one --yes");
  expect(existsSync(folder)).toBe(false);
});

test.each([
  [
    (id) => [
      { id, right: [0] },
      { id: "stale", right: [0] },
    ],
    'no question "stale", so nothing was stored',
  ],
  [(id) => [0, 1].map((index) => ({ id, right: [index] })), "different answers"],
  [(id) => [{ id, right: [2] }], "give 0 or 1"],
  [(id) => [{ id }], 'give "right"'],
  [(id) => [{ id, right: [0], unreadable: true }], "give only one of"],
  [(id) => [{ id, right: [], truth: { value: "4" } }], 'field "name"'],
  [(id) => ({ id, right: [0] }), "expected array"],
])("a faulty file of rulings is refused whole: %#", async (answers, message) => {
  const { cli, directory } = await duelWorkspace(ONE);
  const [{ id }] = (await cli("duel a b --questions 1")).json().questions;
  writeFiles(directory, { "r.json": answers(id) });
  const { code, stderr } = await cli("duel a b --rulings r.json");
  expect([code, stderr]).toEqual([2, expect.stringContaining(message)]);
  expect(stderr).toContain("r.json");
  expect((await cli("duel a b --json")).json().ruled).toBe(0);
});

test("a later duel asks only what is new, though the document has another name by then", async () => {
  const phantom = row("Telephone", "555");
  const { workspace, store, directory, cli } = await duelWorkspace({
    one: { a: [...withPotassium("41"), phantom], b: TRUTH },
  });
  const first = await openDuel(workspace, ["a", "b"]);
  first.rule(truthfully(first.questions()), "Ana");

  await store("c", () => [
    { ...POTASSIUM, value: "4.7" },
    { ...CALCIUM, value: "9" },
    ...TRUTH.slice(2),
    phantom,
  ]);
  const later = await openDuel(workspace, ["b", "c"]);
  expect(later.verdict()).toMatchObject({ differing: 3, ruled: 2, spent: 0, left: 1 });
  expect(later.questions().map(({ options }) => options[0].name)).toEqual(["Calcium"]);
  later.rule(truthfully(later.questions()), "Ana");
  expect(later.verdict().difference).toBeCloseTo(-3 / 5);

  renameSync(join(directory, "datasets/day/one.pdf"), join(directory, "datasets/day/two.pdf"));
  for (const [name, parameters] of [
    ["d", withPotassium("41")],
    ["e", TRUTH],
  ]) {
    writeFiles(directory, { [`${name}/two.json`]: { parameters } });
    await cli(`score --dataset day --predictions ${name} --include-unlabelled`);
  }
  expect((await cli("duel d e --json")).json()).toMatchObject({ differing: 1, ruled: 1 });
});

test("the later of two people's rulings stands, until it is taken back", async () => {
  const { workspace } = await duelWorkspace(ONE);
  const duel = await openDuel(workspace, ["a", "b"]);
  const [answer] = truthfully(duel.questions());
  duel.rule([answer], "Ana");
  await new Promise((resolve) => setTimeout(resolve, 5));
  duel.rule([{ id: answer.id, right: [1 - answer.right[0]] }], "Ben");
  expect(duel.state()).toMatchObject({
    difference: -0.25,
    warnings: [expect.stringContaining("ruled differently")],
  });
  duel.undo([answer.id], "Ben");
  expect(duel.state()).toMatchObject({ difference: 0.25, warnings: [] });
});

test("a verified label answers its own questions, and a draft answers none", async () => {
  const readings = { a: [...withPotassium("41"), row("Telephone", "555")], b: TRUTH.slice(0, 3) };
  const { workspace } = await duelWorkspace(
    { verified: readings, draft: readings },
    {
      "datasets/day/verified.truth.json": { parameters: TRUTH },
      "datasets/day/draft.truth.json": { status: "draft", parameters: TRUTH },
    },
  );
  const duel = await openDuel(workspace, ["a", "b"]);
  expect(duel.verdict()).toMatchObject({ differing: 6, ruled: 3, answeredByLabels: 3 });
  expect(new Set(duel.questions().map(({ caseId }) => caseId))).toEqual(new Set(["draft"]));
  duel.rule(truthfully(duel.questions()), "Ana");
  expect(duel.verdict().difference).toBeCloseTo((2 - 1) / 5);
});

test("rulings and agreed rows seed a draft, never a verified label, and replace no label", async () => {
  const { workspace, directory, cli } = await duelWorkspace({
    one: {
      a: [...withPotassium("41"), row("Telephone", "555")],
      b: withPotassium("47").slice(0, 3),
    },
  });
  const duel = await openDuel(workspace, ["a", "b"]);
  expect(await duel.seedDrafts()).toEqual([]);
  const typed = (answer) => (answer.right.length > 0 ? answer : { ...answer, truth: POTASSIUM });
  duel.rule(truthfully(duel.questions()).map(typed), "Ana");
  expect((await cli("duel a b --draft")).stderr).toContain("Drafted 1 label");
  const draft = readJson(directory, "datasets/day/one.truth.json");
  expect(draft).toMatchObject({ status: "draft", seededBy: expect.stringContaining(" & ") });
  expect(draft.parameters).toEqual(TRUTH);
  expect((await cli("duel a b --draft")).stderr).toContain("Drafted 0 labels");
});

test("a JSON eval's answers are ruled on whole, with the input at hand", async () => {
  const inputs = Array.from({ length: 12 }, (_, index) => ({
    id: `${index}`,
    input: { name: `Test ${index}` },
  }));
  const answers = (code: (index: number) => string | null, reason: string) =>
    inputs.map(({ id }, index) => ({ id, output: { code: code(index), reason } }));
  const directory = temporaryDirectory({
    "datasets/day/cases.jsonl": inputs.map((line) => JSON.stringify(line)).join("\n"),
    "a.json": answers((index) => (index < 2 ? "718-7" : index < 4 ? null : "2823-3"), "from a"),
    "b.json": answers(() => "718-7", "from b"),
  });
  const cli = cliIn(directory);
  for (const name of "ab")
    await cli(
      `score --eval loinc --dataset day --predictions ${name}.json --name ${name} --include-unlabelled`,
    );
  const { questions } = (await cli("duel a b --questions 99")).json();
  expect(questions).toHaveLength(10);
  expect(questions[0].input.name).toMatch(/^Test/);
  expect(JSON.stringify(questions)).not.toContain("from a");
  writeFiles(directory, {
    "r.json": questions.map(({ id, options }) => ({
      id,
      right: [options.findIndex(({ code }) => code === "718-7")],
    })),
  });
  const state = (await cli("duel a b --rulings r.json --draft")).json();
  expect(state).toMatchObject({ documents: 12, differing: 10, ruled: 10, verdict: "better" });
  expect(state.difference).toBeCloseTo(10 / 12);
  expect(state.critical.difference).toBeCloseTo(8 / 12);
  expect(
    readFileSync(join(directory, "datasets/day/cases.jsonl"), "utf8").match(/"draft"/g),
  ).toHaveLength(10);
});

test("a ruling of a newer format is refused by its file's name", async () => {
  const { cli } = await duelWorkspace(
    many(1, () => ONE.one),
    {
      [`datasets/day/.rulings/${sha256("case-0")}/x.json`]: { formatVersion: 2 },
    },
  );
  expect((await cli("duel a b")).stderr).toMatch(/x\.json has format version 2/);
});
