import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { assignSides, type SplitCandidate } from "../../src/datasets/assign-sides.ts";
import { writeDataset } from "../../src/store/dataset-writer.ts";
import { cliIn } from "../support/cli-in-process.ts";
import { smallReport } from "../support/small-report.ts";
import { samplePdf } from "../support/stand-ins/sample-report.ts";
import { cases, POTASSIUM, ROWS, SODIUM, toyWorkspace } from "../support/toy-workspace.ts";

function workspaceOf(count: number) {
  const workspace = toyWorkspace(cases(count, () => ({})));
  workspace.write({ "recbench.config.ts": "export default {};" });
  const cli = cliIn(workspace.cwd);
  return {
    ...workspace,
    cli,
    json: async (command: string) => (await cli(`${command} --json`)).json(),
    score(name: string, answer: (id: string) => object[], flags = "") {
      for (let place = 1; place <= count; place++)
        workspace.write({ [`${name}/c${place}.json`]: { parameters: answer(`c${place}`) } });
      return cli(`score --dataset d --predictions ${name} --name ${name}${flags}`);
    },
  };
}

test("each language and kind has its share held out, twins stay together, and old sides stay", () => {
  const all: SplitCandidate[] = Array.from({ length: 60 }, (_, place) => ({
    id: `c${place}`,
    content: `${place === 1 ? 0 : place}`,
    language: place < 40 ? "de" : "hu",
    kind: place % 10 < 5 ? "scan" : "digital",
    side: undefined,
  }));
  const splits = new Set<string>();
  for (let seed = 0; seed < 20; seed++) {
    const sides = assignSides(all, 0.3, seed);
    const held = all.filter(({ id }) => sides.get(id) === "held-out");
    for (const [language, due] of [
      ["de", 6],
      ["hu", 3],
    ] as const) {
      for (const kind of ["scan", "digital"]) {
        const { length } = held.filter((one) => one.language === language && one.kind === kind);
        expect(Math.abs(length - due)).toBeLessThanOrEqual(1);
      }
    }
    expect(Math.abs(held.length - 18)).toBeLessThanOrEqual(1);
    expect(sides.get("c1")).toBe(sides.get("c0"));
    expect(assignSides(all, 0.3, seed)).toEqual(sides);
    splits.add(held.map(({ id }) => id).join());

    const old = all.map((one) => ({ ...one, side: sides.get(one.id) }));
    const added = all
      .slice(0, 20)
      .map((one) => ({ ...one, id: `n${one.id}`, content: `n${one.id}` }));
    const copy = { ...held[0]!, id: "copy" };
    const later = assignSides([...old, ...added, copy], 0.3, seed);
    expect([...sides].filter(([id, side]) => later.get(id) !== side)).toEqual([]);
    expect(later.get("copy")).toBe("held-out");
    expect([...later.values()].filter((side) => side === "held-out")).toHaveLength(24);
  }
  expect(splits.size).toBe(20);
  for (const share of [0.01, 0.99])
    expect(new Set(assignSides(all.slice(2, 5), share, 1).values()).size).toBe(2);
});

test("tags change no label, reach unlabelled documents, and are never misspelt in silence", async () => {
  const { cli, json, score, read, write } = workspaceOf(3);
  write({ "datasets/d/new.pdf": "a document" });
  await score("a", () => ROWS);
  const original = read("datasets/d/c1.truth.json");

  expect((await cli("dataset tag d --add hard")).stderr).toContain("No case was chosen");
  const tagging = await json("dataset tag d --add hard --case c1 --case new");
  expect(tagging).toMatchObject({ changed: ["c1", "new"], tags: { hard: 2 } });
  expect(await json("list datasets")).toMatchObject([{ cases: 4, labelled: 3 }]);
  const report = await json("report a --exclude-tag hard");
  expect(report.runs[0]).toMatchObject({ cases: 2, warnings: [] });
  expect((await json("report a --tag hard")).runs[0]).toMatchObject({ cases: 1, warnings: [] });

  await score("b", () => ROWS, " --exclude-tag hard");
  expect((await json("report --dataset d")).runs).toHaveLength(1);
  expect((await json("report --dataset d --exclude-tag hard")).runs).toHaveLength(2);
  expect((await cli("gate b --baseline a")).code).not.toBe(0);
  expect((await cli("gate b --baseline a --exclude-tag hard")).code).toBe(0);
  const misspelt = await cli("errors a --exclude-tag hrad");
  expect([misspelt.code, misspelt.stderr]).toEqual([2, expect.stringContaining('tagged "hrad"')]);
  expect((await cli("report a --tag hard --tag hrad")).stderr).toContain('tagged "hrad"');
  expect((await cli("dataset tag d --all --remove hrad")).stderr).toContain('"hrad"');

  write({ "new.truth.json": { parameters: ROWS } });
  expect((await cli("dataset import d new.truth.json --yes")).code).toBe(0);
  expect((await json("dataset tag d --tag hard --remove hard")).changed).toEqual(["c1", "new"]);
  expect(read("datasets/d/c1.truth.json")).toBe(original);
});

test("a split closes the held-out errors of stored runs, and still scores and gates them", async () => {
  const { cli, json, score, write, cwd } = workspaceOf(10);
  await cli("dataset tag d --add held-out --case c1");
  const wrong = [{ ...POTASSIUM, value: "53" }, SODIUM];
  await score("right", () => ROWS);
  await score("wrong", () => wrong);
  // The word alone is no split.
  expect(await json("errors wrong")).toMatchObject({ cases: 10, heldOut: null });

  expect((await json("dataset split d --dry-run")).heldOut).toHaveLength(3);
  expect(existsSync(join(cwd, "datasets/d/.split.json"))).toBe(false);
  const { heldOut, development, warnings } = await json("dataset split d");
  expect(heldOut).toContain("c1");
  expect(warnings.join()).toContain("2 stored runs too");
  await score("leaky", (id) => (heldOut.includes(id) ? wrong : ROWS));

  const errors = await json("errors wrong");
  expect(errors.heldOut).toEqual({ cases: 3, isOpen: false });
  expect(errors.errors.map(({ caseId }: { caseId: string }) => caseId)).toEqual(development);
  expect((await json("errors wrong --held-out")).errors).toHaveLength(10);
  const comparison = await json("compare right leaky");
  expect(comparison).toMatchObject({ sharedCases: 10, broken: [], patterns: { broken: [] } });
  expect(comparison.difference).toBeLessThan(0);
  expect(comparison.casesToSettle).toBeGreaterThan(20);
  expect((await json("compare right leaky --held-out")).broken).toHaveLength(3);
  const gate = await cli("gate leaky --baseline right --json");
  expect([gate.code, gate.json().newCritical.length, gate.json().broken]).toEqual([1, 3, []]);
  expect(gate.stdout).not.toContain(POTASSIUM.name);
  expect((await cli("gate leaky --baseline right --held-out")).stdout).toContain('got "53"');

  const report = await json("report right leaky");
  expect(report).toMatchObject({ worstRows: [], configurationsTried: 3 });
  expect(report.documents).toHaveLength(7);
  const [right, leaky] = Object.values<any>(report.split.runs);
  expect(right).toMatchObject({ predatesSplit: true, heldOut: { mean: 1, cases: 3 } });
  expect(leaky).toMatchObject({ predatesSplit: false, development: { mean: 1, cases: 7 } });
  expect(leaky.heldOut.criticalErrors).toBe(3);
  expect((await cli("report leaky --format md")).stdout).toContain("Held-out");

  // Neither an old version nor an import takes a case out of the held-out set.
  const [, other] = heldOut;
  await cli(`dataset restore d --case ${other} --to 1`);
  write({ "c1.truth.json": { parameters: [SODIUM] }, "datasets/d/late.pdf": "a document" });
  await cli("dataset import d c1.truth.json --yes --force");
  expect(await json("dataset split d")).toMatchObject({ changed: ["late"], heldOut });

  expect((await cli("dataset split d --seed 2")).stderr).toContain("--fresh");
  expect((await cli("dataset split d --seed 2 --fresh --dry-run")).stderr).toContain("This moves");
  await cli("dataset split d --undo");
  expect((await json("report leaky")).split).toBeNull();
  expect((await json("dataset tag d --all --add x --dry-run")).tags).toEqual({
    "held-out": 1,
    x: 11,
  });
});

test("an unlabelled document keeps its side through an export, an import and a new copy", async () => {
  const { cli, json, read, write, cwd } = workspaceOf(2);
  const pdf = await samplePdf();
  for (const id of ["c1", "c2", "new"])
    write({ [`datasets/d/${id}.pdf`]: id === "new" ? await smallReport() : pdf });
  await cli("dataset tag d --add held-out --case new");
  await cli("dataset split d");
  const tagged = read("datasets/d/new.truth.json");
  const draft = await json("dataset draft d --strategy local --exclude-tag held-out --dry-run");
  expect(draft.wouldDraft).toEqual([]);

  await cli("dataset export d --out items.jsonl");
  const item = read("items.jsonl")
    .split("\n")
    .find((line) => line.includes('"d-new"'));
  write({ "new.jsonl": item });
  await cli("dataset import copy new.jsonl --yes");
  expect(read("datasets/copy/new.truth.json")).toBe(tagged);
  // The item has no label, and must not take away the one that its case has got since.
  write({ "datasets/copy/new.truth.json": { parameters: ROWS } });
  await cli("dataset import copy new.jsonl --yes");
  expect(JSON.parse(read("datasets/copy/new.truth.json"))).toEqual({ parameters: ROWS });

  const isSplitAfterCopy = async (tags: string[]) => {
    const files = [{ extension: "pdf" as const, bytes: pdf }];
    const copy = [{ id: "new", files, expectedOutput: undefined, metadata: { tags } }];
    await writeDataset({ directory: cwd }, "d", copy, { force: true });
    return existsSync(join(cwd, "datasets/d/.split.json"));
  };
  expect([await isSplitAfterCopy(["held-out"]), await isSplitAfterCopy([])]).toEqual([true, false]);
});

test("JSON cases are split by their input's language, and many configurations are remarked on", async () => {
  const { cli, json, score, write } = workspaceOf(2);
  for (const name of ["a", "a", "b", "c", "d"]) await score(name, () => ROWS);
  expect((await cli("report latest")).stdout).not.toContain("dataset split");
  expect((await score("e", () => ROWS)).stdout).toMatch(/5 configurations .*dataset split/);

  const line = (id: number) =>
    JSON.stringify({ id, input: { name: `n${id}`, language: id < 4 ? "de" : "hu" } });
  write({ "datasets/j/cases.jsonl": [0, 1, 2, 3, 4, 5].map(line).join("\n") });
  expect((await json("dataset split j --held-out 0.5")).groups).toMatchObject([
    { language: "de", development: 2, heldOut: 2 },
    { language: "hu", development: 1, heldOut: 1 },
  ]);
  expect((await json("dataset split j")).changed).toEqual([]);
});
